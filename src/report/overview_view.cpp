#include "report/overview_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "article/markdown.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/groups.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

using Line = Overview::Line;
using Lines = std::vector<const Line*>;

struct Cell {
  std::string text;
  std::string_view colour;
};
using Grid = std::vector<std::vector<Cell>>;

std::vector<Lines> tables_of(const Overview& overview) {
  Lines shown;
  for (const auto& line : overview.lines) {
    if (line.stands_out()) shown.push_back(&line);
  }
  const auto runtimes_of = [&](std::size_t line) {
    std::vector<const Runtime*> runtimes;
    for (const std::size_t i : shown[line]->results) runtimes.push_back(overview.results[i].job->runtime);
    return runtimes;
  };
  std::vector<Lines> tables;
  for (const auto& group : equal_groups(shown.size(), runtimes_of))
    tables.push_back(members_of(group, shown));
  return tables;
}

Cell cell_of(const Overview& overview, const Line& line, std::size_t result) {
  constexpr std::array<std::string_view, 3> colours = {"1;33", "1;36", "1;35"};
  for (std::size_t group = 0; group < line.groups.size(); ++group) {
    if (has(line.groups[group], result))
      return {group_letter(group), group == 0 ? "" : colours[(group - 1) % colours.size()]};
  }
  const Status status = overview.results[result].status;
  return {std::string(name_of(status)), is_failure(status) ? "1;31" : "2"};
}

// The first row has the runtimes, and the first column the probes.
Grid grid_of(const Overview& overview, const Lines& lines) {
  Grid grid = {{Cell()}};
  for (const std::size_t i : lines.front()->results)
    grid[0].push_back({runtime_label(*overview.results[i].job), "1"});
  for (const Line* line : lines) {
    auto& row = grid.emplace_back(1, Cell{printable(line->probe->id), ""});
    for (const std::size_t i : line->results) row.push_back(cell_of(overview, *line, i));
  }
  return grid;
}

// With the gap that follows each column.
std::vector<std::size_t> widths_of(const Grid& grid) {
  std::vector<std::size_t> widths(grid[0].size());
  for (const auto& row : grid) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], display_width(row[i].text) + 2);
  }
  return widths;
}

std::string grid_text(Grid grid, std::size_t width, const Style& style) {
  std::string out;
  auto widths = widths_of(grid);
  if (std::accumulate(widths.begin(), widths.end(), std::size_t{0}) - 2 > width) {
    for (std::size_t i = 1; i < widths.size(); ++i)
      out += fmt::format("{}: {}\n", i, std::exchange(grid[0][i].text, std::to_string(i)));
    widths = widths_of(grid);
  }
  for (const auto& row : grid) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [text, colour] = row[i];
      out += colour.empty() ? text : style.paint(colour, text);
      out += i + 1 < row.size() ? std::string(widths[i] - display_width(text), ' ') : "\n";
    }
  }
  return out;
}

struct Tally {
  std::size_t differing = 0;
  std::size_t same = 0;
  std::size_t alone = 0;  // with one runtime only
  std::size_t not_compared = 0;
};

Tally tally_of(const Overview& overview) {
  Tally tally;
  for (const auto& line : overview.lines) {
    if (line.groups.size() > 1) {
      ++tally.differing;
    } else if (line.has_failure || line.groups.empty()) {
      ++tally.not_compared;
    } else {
      ++(line.groups[0].size() > 1 ? tally.same : tally.alone);
    }
  }
  return tally;
}

// A line for each probe and cause.
std::string failures_text(const Overview& overview, const Style& style) {
  std::vector<const Result*> failed;
  for (const auto& result : overview.results) {
    if (is_failure(result.status)) failed.push_back(&result);
  }
  const auto cause_of = [&](std::size_t i) {
    std::string_view message = failed[i]->message;
    return std::pair(failed[i]->job->probe, take_until(message, '\n'));
  };
  std::string out;
  for (const auto& group : equal_groups(failed.size(), cause_of)) {
    std::vector<std::string> names;
    names.reserve(group.size());
    for (const std::size_t i : group) names.push_back(failed[i]->job->runtime->name);
    const auto [probe, cause] = cause_of(group[0]);
    out += fmt::format("{} {} on {}: {}\n", style.yellow("not compared:"), printable(probe->id), join(names),
                       cause);
  }
  return out;
}

}  // namespace

std::string overview_text(const Overview& overview, std::size_t width, const Style& style) {
  std::string out;
  for (const auto& lines : tables_of(overview))
    out += grid_text(grid_of(overview, lines), width, style) + "\n";
  const auto [differing, same, alone, not_compared] = tally_of(overview);
  out += failures_text(overview, style) +
         fmt::format("{} {}, {} {} the same on every runtime", count_of(differing, "probe"),
                     differing == 1 ? "differs" : "differ", same, same == 1 ? "is" : "are");
  if (alone > 0) out += fmt::format(", {} ran on one runtime only", alone);
  if (not_compared > 0) out += fmt::format(", {} could not be compared", not_compared);
  out += '\n';
  if (differing > 0)
    out += style.dim("the same letter is the same output; `labrun matrix ID` shows what differs") + "\n";
  return out;
}

std::string overview_markdown(const Overview& overview, const Words& words) {
  const auto prose = [](std::string_view text) { return phrase_of(text, Run::Style::prose); };
  Content content;
  for (const auto& lines : tables_of(overview)) {
    Table table;
    for (const auto& row : grid_of(overview, lines)) {
      auto& cells = table.emplace_back();
      for (const auto& cell : row) cells.push_back(prose(cell.text));
    }
    table[0][0] = prose(word(words, "probe"));
    content.push_back(table_block(std::move(table)));
  }
  const Tally tally = tally_of(overview);
  std::string rest = fmt::format("{}: {}.", word(words, "the same on every runtime"), tally.same);
  if (const std::size_t others = tally.alone + tally.not_compared; others > 0)
    rest += fmt::format(" {}: {}.", word(words, "not compared"), others);
  content.push_back(paragraph_block(prose(rest)));
  return markdown_of(content);
}

}  // namespace labrun

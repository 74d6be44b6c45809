#include "compare/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <tuple>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "compare/groups.hpp"
#include "compare/rows.hpp"

namespace labrun {
namespace {

// Joins the columns' rows, keeping each column's order as far as they agree on one.
class Table {
 public:
  explicit Table(std::size_t columns) : columns_(columns), outlines_(columns) {}

  void add_column(std::size_t column, std::string_view text) {
    static const Regex exit_line(R"(^<(?:exit \d+|signal SIG\w+)>$)");
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> namesakes;
    std::string_view section;
    auto next = rows_.begin();
    for (const auto line : split_lines(text)) {
      if (const auto heading = parse_heading(line)) {
        section = heading->title;
        // A section that no earlier column has goes last.
        const auto start = section_starts_.find(section);
        next = start != section_starts_.end() ? start->second : rows_.end();
      }
      if (line.starts_with('<') && exit_line.found_in(line)) {
        exits_.resize(columns_, "0");
        exits_[column] = line.substr(0, line.size() - 1).substr(line.find(' ') + 1);
        continue;
      }
      const auto row = parse_row(line);
      if (!row) {
        outlines_[column].push_back({line, nullptr});
        continue;
      }
      auto [place, added] = places_.try_emplace({section, row->label, namesakes[{section, row->label}]++});
      if (added) {
        place->second = rows_.insert(next, {std::string(section), std::string(row->label), Values(columns_)});
        section_starts_.try_emplace(section, place->second);
      }
      place->second->values[column] = row->value;
      outlines_[column].push_back({line, &*place->second});
      next = std::next(place->second);
    }
  }

  // A column without what the table shows: the values, and the rows and sections that some column lacks.
  std::string outline(std::size_t column) const {
    std::set<std::string_view> shared_sections;
    for (const auto& row : rows_) {
      if (!has(row.values, std::nullopt)) shared_sections.insert(row.section);
    }
    std::string text;
    for (const auto& [line, row] : outlines_[column]) {
      if (const auto heading = parse_heading(line)) {
        if (shared_sections.contains(heading->title) || !section_starts_.contains(heading->title)) {
          text += fmt::format("== {}\n", heading->title);
        } else if (text.ends_with("\n\n")) {
          text.pop_back();
        }
      } else if (row == nullptr) {
        text.append(line).push_back('\n');
      } else if (!has(row->values, std::nullopt)) {
        text += fmt::format("{}{}  …\n", line.substr(0, line.find_first_not_of(" \t")), row->label);
      }
    }
    return text;
  }

  std::list<Comparison::Row> take_rows() {
    if (!exits_.empty()) rows_.push_back({"", "exit status", std::move(exits_)});
    return std::move(rows_);
  }

 private:
  using Values = std::vector<std::optional<std::string>>;
  using Place = std::list<Comparison::Row>::iterator;

  std::size_t columns_;
  std::list<Comparison::Row> rows_;
  std::map<std::tuple<std::string_view, std::string_view, std::size_t>, Place> places_;
  std::map<std::string_view, Place> section_starts_;
  std::vector<std::vector<std::pair<std::string_view, const Comparison::Row*>>> outlines_;
  Values exits_;
};

std::vector<Comparison::Remainder> compare_outlines(const Table& table,
                                                    const std::vector<std::string>& columns) {
  std::vector<std::string> outlines;
  outlines.reserve(columns.size());
  for (std::size_t column = 0; column < columns.size(); ++column) outlines.push_back(table.outline(column));
  const auto groups =
      equal_groups(outlines.size(), [&](std::size_t i) { return std::string_view(outlines[i]); });
  std::vector<Comparison::Remainder> remainders;
  for (std::size_t i = 1; i < groups.size(); ++i) {
    remainders.push_back({members_of(groups[0], columns), members_of(groups[i], columns),
                          diff_texts(outlines[0], outlines[groups[i].front()])});
  }
  return remainders;
}

}  // namespace

Comparison compare_rows(std::vector<std::string> columns, const std::vector<std::string_view>& texts) {
  Comparison comparison{std::move(columns)};
  Table table(texts.size());
  for (std::size_t column = 0; column < texts.size(); ++column) table.add_column(column, texts[column]);
  comparison.remainders = compare_outlines(table, comparison.columns);
  for (auto& row : table.take_rows()) {
    const bool diverges = std::ranges::adjacent_find(row.values, std::not_equal_to()) != row.values.end();
    (diverges ? comparison.diverging : comparison.identical).push_back(std::move(row));
  }
  return comparison;
}

}  // namespace labrun

#include "report/matrix_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/groups.hpp"
#include "report/diff_view.hpp"

namespace labrun {
namespace {

constexpr std::string_view absent = "(absent)";

std::string remainder_title(const Matrix::Remainder& remainder) {
  return fmt::format("- {}  + {}", join(remainder.from), join(remainder.to));
}

struct Cell {
  std::string text;
  std::size_t width;
  std::string_view colour;
};

// Text that is too wide for its cell goes on in the lines below.
std::string lay_out(const std::vector<Cell>& cells, const Style& style) {
  std::vector<std::vector<std::string>> wrapped;
  std::size_t height = 0;
  for (const auto& cell : cells) {
    height =
        std::max(height, wrapped.emplace_back(wrap(replace_all(cell.text, "\t", " "), cell.width)).size());
  }
  std::string out;
  for (std::size_t line = 0; line < height; ++line) {
    std::string gap = "  ";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string piece = line < wrapped[i].size() ? wrapped[i][line] : "";
      if (!piece.empty())
        out +=
            std::exchange(gap, "") + (cells[i].colour.empty() ? piece : style.paint(cells[i].colour, piece));
      gap += std::string(cells[i].width + 2 - std::min(cells[i].width, display_width(piece)), ' ');
    }
    out += '\n';
  }
  return out;
}

template <typename RenderRow>
std::string by_section(const std::vector<Matrix::Row>& rows, std::size_t width, const Style& style,
                       RenderRow render) {
  std::string out;
  std::string_view section;
  for (const auto& row : rows) {
    if (row.section != std::exchange(section, row.section)) {
      for (const auto& line : wrap(row.section, width)) out += style.cyan(line) + "\n";
    }
    out += render(row);
  }
  return out;
}

std::size_t label_width(const std::vector<Matrix::Row>& rows, std::size_t most) {
  std::size_t widest = 1;
  for (const auto& row : rows) widest = std::max(widest, display_width(row.label));
  return std::min(widest, most);
}

std::vector<std::vector<std::size_t>> groups_of(const Matrix::Row& row) {
  return equal_groups(row.values.size(), [&](std::size_t i) { return row.values[i]; });
}

// Under each label, a line for each group of runtimes that agree. Unlike a grid, this fits any number of
// runtimes and keeps long values, such as the names of exceptions, in one piece.
std::string conflicts_text(const Matrix& matrix, const std::vector<Matrix::Row>& rows, std::size_t width,
                           const Style& style) {
  std::size_t names = 1;
  for (const auto& row : rows) {
    for (const auto& group : groups_of(row))
      names = std::max(names, display_width(join(members_of(group, matrix.columns))));
  }
  names = std::min(names, width * 3 / 10);
  const std::size_t labels = label_width(rows, (width - names) * 3 / 5);
  return by_section(rows, width, style, [&](const Matrix::Row& row) {
    const bool own_line = display_width(row.label) > labels;
    std::string out = own_line ? lay_out({{row.label, width - 2, ""}}, style) : "";
    for (const auto& group : groups_of(row)) {
      const auto& value = row.values[group[0]];
      out += lay_out({{group[0] == 0 && !own_line ? row.label : "", labels, ""},
                      {join(members_of(group, matrix.columns)), names, "2"},
                      {std::string(value ? *value : absent), width - labels - names - 6, value ? "1" : "2"}},
                     style);
    }
    return out;
  });
}

std::string plain_rows_text(const std::vector<Matrix::Row>& rows, std::size_t width, const Style& style) {
  const std::size_t labels = label_width(rows, width * 11 / 20);
  return by_section(rows, width, style, [&](const Matrix::Row& row) {
    const auto value = std::ranges::find_if(row.values, &std::optional<std::string>::has_value);
    return lay_out({{row.label, labels, ""}, {**value, width - labels - 4, ""}}, style);
  });
}

// Rows that diverge only by being absent come last, so that they do not bury the answers that differ.
std::string diverging_text(const Matrix& matrix, std::size_t width, const Style& style) {
  std::vector<Matrix::Row> conflicts;
  std::map<std::vector<std::string>, std::vector<Matrix::Row>> absent_from;
  for (const auto& row : matrix.diverging) {
    std::set<std::string_view> values;
    std::vector<std::string> lacking;
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      if (row.values[i]) values.insert(*row.values[i]);
      if (!row.values[i]) lacking.push_back(matrix.columns[i]);
    }
    (values.size() > 1 ? conflicts : absent_from[lacking]).push_back(row);
  }
  std::string out = conflicts_text(matrix, conflicts, width, style);
  for (const auto& [lacking, rows] : absent_from) {
    out += '\n';
    for (const auto& line : wrap(fmt::format("{} absent from {}", rows.size(), join(lacking)), width))
      out += style.bold(line) + "\n";
    out += plain_rows_text(rows, width, style);
  }
  return out;
}

}  // namespace

std::string matrix_text(const Matrix& matrix, std::size_t width, const Style& style) {
  std::vector<std::string> columns;
  for (std::size_t i = 0; i < matrix.columns.size(); ++i) {
    const std::string& version = matrix.versions[i];
    columns.push_back(matrix.columns[i] + (version.empty() ? "" : " (" + version + ")"));
  }
  std::string out;
  for (const auto& line : wrap("Compared: " + (columns.empty() ? "nothing" : join(columns)), width))
    out += line + "\n";
  for (const auto& [column, verdict] : matrix.absences) {
    out += fmt::format("{} {}: {}: {}\n", style.yellow("not compared:"), column, name_of(verdict.status),
                       verdict.message);
  }
  if (columns.empty()) return out;
  out += "\n" + style.bold(count_of(matrix.diverging.size(), "diverging row")) + "\n" +
         diverging_text(matrix, width, style);
  out += "\n" + style.bold(count_of(matrix.identical.size(), "identical row")) + "\n" +
         plain_rows_text(matrix.identical, width, style);
  if (!matrix.remainders.empty()) out += "\n" + style.bold("Other lines that differ") + "\n";
  for (const auto& remainder : matrix.remainders) {
    out += indent(
        remainder_title(remainder) + "\n" + indent(render_diff(remainder.diff, "output", style), "  "), "  ");
  }
  return out;
}

}  // namespace labrun

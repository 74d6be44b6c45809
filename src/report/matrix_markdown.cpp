#include "report/matrix_markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "article/markdown.hpp"
#include "base/strings.hpp"
#include "compare/groups.hpp"
#include "report/diff_view.hpp"

namespace labrun {
namespace {

using Columns = std::vector<std::vector<std::size_t>>;

Phrase prose(std::string_view text) {
  return phrase_of(text, Run::Style::prose);
}

// Neighbouring columns that have the same values, each run of them as one.
Columns merged_columns(const Matrix& matrix) {
  Columns merged;
  for (std::size_t column = 0; column < matrix.columns.size(); ++column) {
    const auto changes = [&](const Matrix::Row& row) { return row.values[column] != row.values[column - 1]; };
    if (column == 0 || std::ranges::any_of(matrix.diverging, changes)) merged.emplace_back();
    merged.back().push_back(column);
  }
  return merged;
}

Block table_of(const Matrix& matrix, const std::vector<Matrix::Row>& rows, const Columns& columns,
               const Words& words) {
  const bool sections =
      std::ranges::any_of(rows, [&](const Matrix::Row& row) { return row.section != rows[0].section; });
  const Phrase absent = phrase_of(fmt::format("({})", word(words, "absent")), Run::Style::emphasis);
  Table table(1);
  if (sections) table[0].push_back(prose(word(words, "section")));
  table[0].push_back(prose(word(words, "row")));
  for (const auto& group : columns) table[0].push_back(prose(join(members_of(group, matrix.columns))));
  std::string_view section;
  for (const auto& row : rows) {
    auto& cells = table.emplace_back();
    if (sections)
      cells.push_back(phrase_of(row.section != std::exchange(section, row.section) ? section : ""));
    cells.push_back(phrase_of(row.label == "exit status" ? word(words, row.label) : row.label));
    for (const auto& group : columns) {
      const auto& value = row.values[group[0]];
      cells.push_back(value ? phrase_of(*value) : absent);
    }
  }
  return table_block(std::move(table));
}

}  // namespace

Content matrix_content(const Matrix& matrix, MatrixRows rows, const Words& words) {
  Content content;
  const auto say = [&](std::string_view sentence) { content.push_back(paragraph_block(prose(sentence))); };
  if (rows != MatrixRows::identical) {
    matrix.diverging.empty()
        ? say(word(words, "no row diverges"))
        : content.push_back(table_of(matrix, matrix.diverging, merged_columns(matrix), words));
    for (const auto& remainder : matrix.remainders) {
      say(fmt::format("{}, {} {} {} {}:", word(words, "other lines"), word(words, "from"),
                      join(remainder.from), word(words, "to"), join(remainder.to)));
      content.push_back(code_block(render_diff(remainder.diff, "output"), "diff"));
    }
  }
  if (rows != MatrixRows::diverging) {
    matrix.identical.empty()
        ? say(word(words, "no row is identical"))
        : content.push_back(table_of(matrix, matrix.identical,
                                     equal_groups(matrix.columns.size(), [](std::size_t) { return 0; }),
                                     words));
  }
  for (const auto& [column, verdict] : matrix.absences) {
    std::string_view message = verdict.message;
    say(fmt::format("{}: {} ({}: {}).", word(words, "not compared"), column, name_of(verdict.status),
                    take_until(message, '\n')));
  }
  return content;
}

std::string matrix_markdown(const Matrix& matrix, const Words& words) {
  return markdown_of(matrix_content(matrix, MatrixRows::all, words));
}

}  // namespace labrun

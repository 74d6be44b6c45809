#include "report/matrix_markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "article/markdown.hpp"
#include "report/diff_view.hpp"
#include "report/matrix_spans.hpp"

namespace labrun {
namespace {

Phrase prose(std::string_view text) {
  return phrase_of(text, Run::Style::prose);
}

std::vector<Span> equal_columns(const Matrix& matrix) {
  return spans_where(matrix.columns.size(), [&](std::size_t column) {
    return std::ranges::all_of(matrix.diverging, [&](const Matrix::Row& row) {
      return row.values[column] == row.values[column - 1];
    });
  });
}

Block table_of(const Matrix& matrix, const std::vector<Matrix::Row>& rows, const std::vector<Span>& columns,
               const Words& words) {
  const bool sections =
      std::ranges::any_of(rows, [&](const Matrix::Row& row) { return row.section != rows[0].section; });
  const Phrase absent = phrase_of(fmt::format("({})", word(words, "absent")), Run::Style::emphasis);
  Table table(1);
  if (sections) table[0].push_back(prose(word(words, "section")));
  table[0].push_back(prose(word(words, "row")));
  for (const Span span : columns) table[0].push_back(prose(names_in(matrix, span)));
  std::string_view section;
  for (const auto& row : rows) {
    auto& cells = table.emplace_back();
    if (sections)
      cells.push_back(phrase_of(row.section != std::exchange(section, row.section) ? section : ""));
    cells.push_back(phrase_of(row.label == "exit status" ? word(words, row.label) : row.label));
    for (const Span span : columns) {
      const auto& value = row.values[span.first];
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
        : content.push_back(table_of(matrix, matrix.diverging, equal_columns(matrix), words));
    for (const auto& remainder : matrix.remainders) {
      say(fmt::format("{}, {} {} {} {}:", word(words, "other lines"), word(words, "from"),
                      join(remainder.from), word(words, "to"), join(remainder.to)));
      content.push_back(code_block(render_diff(remainder.diff, "output"), "diff"));
    }
  }
  if (rows != MatrixRows::diverging) {
    matrix.identical.empty()
        ? say(word(words, "no row is identical"))
        : content.push_back(table_of(matrix, matrix.identical, {{0, matrix.columns.size() - 1}}, words));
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

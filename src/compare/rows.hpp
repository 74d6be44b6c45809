// The little structure that labrun reads into output: sections and `label  value` rows.
#pragma once

#include <optional>
#include <string_view>

namespace labrun {

struct Heading {
  std::string_view number;  // empty if the heading has none
  std::string_view title;
};

struct Row {
  std::string_view label;
  std::string_view value;
};

// `== 3. Title`, or `== Title`.
std::optional<Heading> parse_heading(std::string_view line);

// Splits after the indentation at the first tab or double space, else at the first ": ". Headings and log
// lines, which start with `|`, are not rows.
std::optional<Row> parse_row(std::string_view line);

}  // namespace labrun

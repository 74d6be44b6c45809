#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/diff.hpp"

namespace labrun {

// Outputs set side by side, row by row.
struct Comparison {
  struct Row {
    std::string section;
    std::string label;
    std::vector<std::optional<std::string>> values;  // one for each column; nothing where it lacks the row
  };

  // How the lines that are not rows, or the order of the rows, differ from those of the first column.
  struct Remainder {
    std::vector<std::string> from;
    std::vector<std::string> to;
    Diff diff;
  };

  std::vector<std::string> columns;
  std::vector<Row> diverging;
  std::vector<Row> identical;
  std::vector<Remainder> remainders;
};

// A text for each column. Rows join by section title, label, and place among their namesakes.
Comparison compare_rows(std::vector<std::string> columns, const std::vector<std::string_view>& texts);

}  // namespace labrun

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/check.hpp"

namespace labrun {

// Outputs set side by side, row by row.
struct Matrix {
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

  struct Absence {
    std::string column;
    Verdict verdict;
  };

  std::vector<std::string> columns;  // a runtime's name, or <id>@<runtime> if that is not enough
  std::vector<std::string> versions;
  std::vector<Row> diverging;
  std::vector<Row> identical;
  std::vector<Remainder> remainders;
  std::vector<Absence> absences;  // the columns that there would have been
};

// From results that kept their text. Rows join by section title, label, and place among their namesakes.
Matrix build_matrix(const std::vector<const Result*>& results);

// Runs the jobs for a matrix: goldens are not needed, and any exit status is allowed.
std::vector<Result> run_for_matrix(const std::vector<Job>& jobs, const RunOptions& run);

}  // namespace labrun

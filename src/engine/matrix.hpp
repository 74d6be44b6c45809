#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/table.hpp"
#include "engine/check.hpp"

namespace labrun {

// The outputs of some jobs, side by side. A column has its runtime's name, or <id>@<runtime> if that is not
// enough.
struct Matrix : Comparison {
  struct Absence {
    std::string column;
    Foregone verdict;
  };

  std::vector<std::string> versions;
  std::vector<Absence> absences;  // the columns that there would have been
};

// From results that kept their text.
Matrix build_matrix(const std::vector<const Result*>& results);

// Runs the jobs for a matrix: goldens are not needed, and any exit status is allowed.
std::vector<Result> run_for_matrix(const std::vector<Job>& jobs, const RunOptions& run);

}  // namespace labrun

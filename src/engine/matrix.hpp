#pragma once

#include <functional>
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

inline bool has_output(const Result& result) {
  return result.status == Status::pass || result.status == Status::xfail || is_mismatch(result.status);
}

// Runs the jobs to see what they print: goldens are not needed, and any exit status is allowed. Each result
// is handed over, with its text, as it is decided.
void observe(const std::vector<Job>& jobs, const RunOptions& run, const std::function<void(Result)>& take);

// The same, all at once and in the order of the jobs.
std::vector<Result> run_for_matrix(const std::vector<Job>& jobs, const RunOptions& run);

}  // namespace labrun

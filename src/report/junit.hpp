#pragma once

#include <string>
#include <vector>

#include "engine/conclusion.hpp"

namespace labrun {

// A suite for each runtime and a case for each probe. A missing runtime's cases are errors if that fails the
// run, and are skipped if not. A gap in the lab is an error too.
std::string results_junit(const std::vector<Result>& results, const Coverage& coverage);

}  // namespace labrun

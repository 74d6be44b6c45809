#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"

namespace labrun {

// A suite for each runtime and a case for each probe. A missing runtime's cases are errors if that fails the
// run, and are skipped if not.
std::string results_junit(const std::vector<Result>& results, bool missing_is_error);

}  // namespace labrun

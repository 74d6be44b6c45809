#pragma once

#include <vector>

#include "engine/conclusion.hpp"

namespace labrun {

// What a check says of the commit that it ran on. One probe that ran and failed makes it bad. It is good only
// if the check passed. Anything else, such as a build that failed or a golden that is not there yet, is
// incomplete.
Conclusion conclude_on_commit(const std::vector<Result>& results, Coverage coverage);

}  // namespace labrun

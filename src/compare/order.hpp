// What has only changed places between the outputs of one job: lines, and the members of sets.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/regex.hpp"

namespace labrun {

// Each is nothing if nothing moved, or if the pattern would also sort what has not moved.

// For the `sets` setting, and the first such set.
std::optional<Regex> pattern_for_moved_members(const std::vector<std::string>& texts);

// For the `unordered` setting. It takes all the lines that moved.
std::optional<Regex> pattern_for_moved_lines(const std::vector<std::string>& texts);

}  // namespace labrun

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// The end of an error message: `; did you mean "timeout"?`, or nothing if no name is close.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names);

// The same, but it lists the names if none is close.
std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names);

}  // namespace labrun

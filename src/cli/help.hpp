#pragma once

#include <optional>
#include <string>

#include "cli/options.hpp"

namespace labrun {

// The answer to `labrun help [COMMAND]`. Nothing for any other command line, or if the lab has a probe with
// the id `help`, which is then run like any other.
std::optional<std::string> requested_help(const Options& options);

}  // namespace labrun

// Runtimes as a command line names them.
#pragma once

#include <string>
#include <vector>

#include "runtime/runtime.hpp"

namespace labrun {

// Each request is FAMILY, for the one on PATH, or FAMILY@ and then versions or ranges A..B with commas
// between them. A range is the newest release of each series. Throws at a fault, or at a range that holds no
// release.
std::vector<Runtime> requested_runtimes(const std::vector<std::string>& requests, InstallerKind installer);

}  // namespace labrun

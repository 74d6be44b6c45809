// Where the programs of a family may lie on this machine.
#pragma once

#include <vector>

#include "runtime/runtime.hpp"

namespace labrun {

// Where labrun installs this runtime, and the file that it writes there last.
fs::path install_folder(const Runtime& runtime);
fs::path completion_mark(const fs::path& install_folder);

// Programs that may be of the runtime's series, in order of preference.
std::vector<fs::path> candidates_for(const Runtime& runtime, std::string_view path);

// Whether it is the home of many programs, as /usr is.
bool is_system_prefix(const fs::path& prefix);

}  // namespace labrun

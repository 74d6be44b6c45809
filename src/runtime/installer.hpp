#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/finder.hpp"

namespace labrun {

// The first of micromamba, mamba, conda and uv that is on PATH, that the lab's `installer` allows, and that
// can install the runtime's family.
std::optional<fs::path> find_installer(const Runtime& runtime);

// What to tell somebody who has none.
std::string no_installer_advice(const Runtime& runtime);

// Told the installer's latest words, twice a second.
using InstallProgress = std::function<void(const std::string&)>;

// Installs a runtime into labrun's data folder, unless it is there already. Returns what went wrong, or
// nothing. The install counts as whole only once its program has answered as asked, and two labruns take
// turns.
std::optional<std::string> install_runtime(const Runtime& runtime, FactsCache& cache,
                                           const InstallProgress& progress);

// Finds a runtime, and if it must, calls `announce` and installs it. Unless the state is `found`, the problem
// says why it could not be had.
Found obtain_runtime(const Runtime& runtime, Finder& finder, const std::function<void()>& announce,
                     const InstallProgress& progress);

}  // namespace labrun

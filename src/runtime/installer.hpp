#pragma once

#include <optional>
#include <string>

#include "runtime/runtime.hpp"

namespace labrun {

// The first of micromamba, mamba, conda and uv that is on PATH.
std::optional<fs::path> find_installer();

// What to tell somebody who has none.
inline constexpr std::string_view no_installer_advice =
    "labrun installs runtimes with micromamba, mamba, conda or uv, and none of them is on PATH; install one "
    "of them, or install the runtimes yourself";

// Installs a runtime into labrun's data folder, unless it is there already. Returns what went wrong,
// or nothing. The install counts as whole only once its program has answered as asked, and two labruns
// take turns.
std::optional<std::string> install_runtime(const fs::path& installer, const Runtime& runtime,
                                           FactsCache& cache);

}  // namespace labrun

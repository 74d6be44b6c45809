// The releases that an installer offers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/runtime.hpp"

namespace labrun {

// The final releases of the runtime's family, or of a package for it, oldest first. Throws if there is no
// installer, or if it offers none.
std::vector<Version> list_releases(const Runtime& runtime);
std::vector<Version> list_releases(const Runtime& runtime, const std::string& package);

// Of sorted releases, the newest of each series from one version up to and including another.
std::vector<Version> newest_of_each_series(const Family& family, const std::vector<Version>& releases,
                                           const Version& from, const Version& to);

// "the nearest are 22.8.0, 22.9.0, 22.11.0 and 22.12.0". The releases are sorted, and not none.
std::string name_nearest(const std::vector<Version>& releases, const Version& wanted);

// If the installer lists other versions of the family or of a package, but not the pinned one, a sentence
// that says so and names the nearest.
std::optional<std::string> explain_unavailable(const Runtime& runtime);

}  // namespace labrun

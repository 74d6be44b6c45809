#pragma once

#include <string>
#include <vector>

#include "engine/check.hpp"

namespace labrun {

struct Bisection {
  struct Boundary {
    Version before;
    Version after;
    Diff diff;
  };

  struct Unavailable {
    Version release;
    std::string reason;
  };

  std::vector<Version> tried;  // all three are in order
  std::vector<Boundary> boundaries;
  std::vector<Unavailable> unavailable;
  std::optional<std::string> constant_failure;  // the newest output, if the probe failed on every release
};

using OnInstall = std::function<void(const Version&)>;

// Finds the releases of the model's family from `from` to `to` at which the probe's output changes,
// installing them as needed. Each minor is searched by itself, since fixes are backported. A change that is
// undone between two releases that agree is not found. Throws if the probe's output is not stable.
Bisection bisect_releases(const Lab& lab, const Probe& probe, const Runtime& model, const Version& from,
                          const Version& to, const RunOptions& run, const OnInstall& on_install);

}  // namespace labrun

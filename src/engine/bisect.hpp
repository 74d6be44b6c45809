#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/check.hpp"

namespace labrun {

// The releases to search: those of the model's family, or of one of its packages. All else stays as the model
// has it.
struct ReleaseRange {
  const Runtime& model;
  std::string package;  // empty for the family
  Version from;
  Version to;  // if it is the start of a version, up to the last release that starts so
};

struct Bisection {
  struct Boundary {
    Version before;
    Version after;
    Diff diff;
    std::vector<Version> between;  // those that could not be had
    bool skips_numbers;            // there may be more, which the installer does not list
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

using OnInstall = std::function<void(const Runtime&)>;

// The primary, unless only another of the probe's runtimes has the package.
const Runtime& model_for(const Probe& probe, const std::string& package);

// Finds the releases at which the probe's output changes, installing them as needed. Each series of a family
// is searched by itself, since fixes are backported. A change that is undone between two releases that agree
// is not found. Throws if the probe's output is not stable.
Bisection bisect_releases(const Lab& lab, const Probe& probe, const ReleaseRange& range,
                          const RunOptions& run, const OnInstall& on_install);

}  // namespace labrun

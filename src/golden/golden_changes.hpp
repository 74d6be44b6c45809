// Which files a bless writes and removes, and in what order.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compare/diff.hpp"
#include "lab/lab.hpp"

namespace labrun {

// What one runtime of a probe should expect afterwards.
struct Intent {
  enum class Kind {
    keep,    // what it expects now, even if the shared golden changes
    follow,  // it was not run: its own golden if it has one, else whatever the shared one becomes
    skip,    // the probe is not for it: as `follow`, but there is nothing to verify
    store,
  };
  Kind kind;
  std::string text;  // to store
};

struct GoldenChange {
  enum class Kind { created, updated, removed };
  Kind kind;
  std::string file;  // relative to the lab
  Diff diff;         // of an update
};

struct GoldenChanges {
  std::vector<GoldenChange> files;
  std::vector<std::string> unverified;  // runtimes that follow a shared golden that changed
};

// Takes an intent for each of the probe's runtimes. Overrides are written first, then the shared golden, and
// removals come last, so that however it is interrupted each runtime expects its old text or its new one.
GoldenChanges store_goldens(const Lab& lab, const Probe& probe,
                            const std::map<const Runtime*, Intent>& intents);

}  // namespace labrun

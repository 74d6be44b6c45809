// Which goldens a bless writes and removes, and in what order.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "golden/gate.hpp"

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
  const std::string* text = nullptr;  // to store
};

struct GoldenChanges {
  std::vector<Edit> edits;
  std::vector<std::string> unverified;  // runtimes that follow a shared golden that changed
};

// Takes an intent for each of the probe's runtimes. Overrides come first, then the shared golden, and
// removals last, so that however it is interrupted each runtime expects its old text or its new one.
GoldenChanges plan_goldens(const Lab& lab, const Probe& probe,
                           const std::map<const Runtime*, Intent>& intents);

Edit plan_pruning(const Lab& lab, const StaleGolden& stale);

}  // namespace labrun

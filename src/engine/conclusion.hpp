// What a command's results come to as a whole.
#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "golden/inventory.hpp"

namespace labrun {

// How much must have been checked for a command to pass.
struct Coverage {
  std::string needs_every_runtime;  // why, if it does
  bool may_be_empty = false;        // a part of a check may well hold nothing to do
  std::vector<std::string> gaps;    // in the lab itself

  Leniency leniency() const { return needs_every_runtime.empty() ? Leniency::stand_ins : Leniency::none; }
};

// For every command but `check`, which may leave out a runtime unless it was named or CI is set.
Coverage usual_coverage(bool names_runtimes);
Coverage check_coverage(bool names_runtimes, bool allows_missing);

// What a check of the whole lab would pass over without these.
std::vector<std::string> gaps_in(const Lab& lab, const std::vector<StaleGolden>& stale);

struct Conclusion {
  enum class Kind { incomplete, failed, passed };

  Kind kind;
  std::vector<std::string> reasons;  // of an incomplete one
};

Conclusion conclude(const std::vector<Result>& results, const Coverage& coverage);

}  // namespace labrun

// Settings that labrun proposes, as lab.json has them.
#pragma once

#include <string>
#include <vector>

#include "compare/advice.hpp"
#include "engine/result.hpp"
#include "lab/amend.hpp"

namespace labrun {

struct Proposal {
  Amendment amendment;
  std::vector<std::pair<std::string, std::string>> hides;  // a few lines, before and after
  std::string allows;                                      // for `exit`, the last line of the failure
};

// The key under "probes" that names this probe alone, or this job alone.
std::string entry_key(const Job& job, bool for_its_runtime);

// Of an error: the last of the probe's own lines, which is where an error names itself.
std::string last_line_of(const Result& result);

// One for each setting that the advice needs. `sample` is an output that it was drawn from.
std::vector<Proposal> proposals_for(const Rules& advice, const Job& job, std::string_view sample = "");

}  // namespace labrun

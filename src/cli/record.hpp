#pragma once

#include "cli/console.hpp"
#include "record/evidence.hpp"

namespace labrun {

// Makes the runs for `record` and `site`. False if one did not pass, and then it has said which and why.
bool gather_evidence(Evidence& evidence, const Options& options, Console& console);

}  // namespace labrun

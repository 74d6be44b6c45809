// When the machine, and not the probe, accounts for an attempt. Each answer rests on what was measured.
#pragma once

#include <optional>
#include <string_view>

#include "engine/judge.hpp"

namespace labrun {

enum class Excuse { suspended, starved, crowded, late };

// For an attempt that failed or differed in any way.
std::optional<Excuse> general_excuse(const Attempt& attempt);

// Whether it was held back for long enough to read as much later than another text as it does.
bool was_late(const Attempt& attempt, const Lateness& lateness);

// Whether its text could be the machine's doing, even if other attempts agree with it.
bool was_disturbed(const Attempt& attempt);

// As the start of a note: "durations read late".
std::string_view describe(Excuse excuse);

}  // namespace labrun

// Until a wait is skipped, the kernel's clocks and counters show what they would in a plain run. From then
// on they are behind, so every way to them that passes the wrappers must end the attempt: libc's own
// functions found by handle, the vDSO, the cycle counter, resource usage, /proc, and fresh time stamps.
#pragma once

#include "timeline.hpp"

namespace labrun::clock {

// Closes those ways, for the rest of the process. Call it once, before the first skip.
void seal();

bool is_sealed();

// On the coarse clock, from which the kernel takes its time stamps.
Nanos time_of_seal();

}  // namespace labrun::clock

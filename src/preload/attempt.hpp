// The attempt's life: it starts before any code of the program runs, and may end early with a reason.
#pragma once

#include <array>

#include "page.hpp"

namespace labrun::clock {

// The page shared with the engine.
Page& page();

// Whether this process only waits to fork attempts, which each begin the clock anew.
bool is_warm_parent();

// Records the reason, worded to follow "the probe", and ends the process. Safe in a signal handler.
[[noreturn]] void give_up(const char* reason);

// The NAME=value entries that brought the library in. They are hidden from the program, and an exec
// must put them back.
const std::array<char*, 2>& hidden_variables();

}  // namespace labrun::clock

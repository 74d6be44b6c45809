// Some calls are harmless or not according to what the guard cannot see: a path, a result, or which process
// asks. The guard stops them, and they are made here instead.
#pragma once

#include <csignal>

namespace labrun::clock {

// Makes the call, and leaves its result for the code that was stopped. False for a call that stays refused.
bool answer_inspected_call(long call, ucontext_t& context);

}  // namespace labrun::clock

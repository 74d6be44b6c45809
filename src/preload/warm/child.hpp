// Turns a fresh fork of a parent into an attempt.
#pragma once

#include "request.hpp"

namespace labrun::warm {

[[noreturn]] void run_attempt(Request& request);

}  // namespace labrun::warm

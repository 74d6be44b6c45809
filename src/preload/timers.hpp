// timerfd on the timeline. The descriptor is the kernel's, so polling and reading it need no imitation, but
// the kernel's timer stays unarmed until the timeline says that it is due.
#pragma once

#include "timeline.hpp"

namespace labrun::clock {

// Makes every timer that is due readable, and returns the present moment.
Nanos catch_up();

// When the next timer is due, or `never`.
Nanos next_timer();

}  // namespace labrun::clock

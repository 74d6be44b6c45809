// What the probe may open. The guard sees an open's flags but not its path, and some paths lead to the
// kernel's clocks or to other processes.
#pragma once

namespace labrun::clock {

// openat, if the file is one that the model can do with; otherwise gives up.
int open_checked(int folder, const char* path, int flags);

}  // namespace labrun::clock

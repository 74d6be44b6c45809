// What the probe may open. The guard sees an open's flags but not its path, and some paths lead to the
// kernel's clocks or to other processes.
#pragma once

#include <sys/stat.h>

namespace labrun::clock {

bool is_output_pipe(const struct stat& status);

// openat, if the file is one that the model can do with; otherwise gives up.
int open_checked(int folder, const char* path, int flags);

// Gives up if such a file was opened past the wrappers, and is still open.
void check_open_descriptors();

}  // namespace labrun::clock

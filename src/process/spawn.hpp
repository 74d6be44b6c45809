#pragma once

#include <sys/types.h>

#include "base/descriptor.hpp"
#include "process/command.hpp"

namespace labrun {

struct Spawned {
  pid_t pid = -1;     // also names its process group
  Descriptor output;  // does not block
  Descriptor errors;  // likewise, if the command splits them off
  int error = 0;      // errno, if it did not start
};

// Starts the command in a session of its own, so that it cannot reach labrun's terminal, with default signal
// handling and no descriptors but the standard three.
Spawned spawn(const Command& command);

}  // namespace labrun

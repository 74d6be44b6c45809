#pragma once

#include <sys/types.h>

#include <functional>

#include "base/descriptor.hpp"
#include "process/command.hpp"

namespace labrun {

struct Spawned {
  pid_t pid = -1;     // also names its process group
  Descriptor output;  // does not block
  Descriptor errors;  // likewise, if the command splits them off
  Descriptor report;  // instead of `pid`, if another process forks the child
  int error = 0;      // errno, if it did not start
};

// Starts the command in a session of its own, so that it cannot reach labrun's terminal, with default signal
// handling and no descriptors but the standard three.
Spawned spawn(const Command& command);

// The same, with a fourth descriptor.
Spawned spawn_with(const Command& command, int fourth);

// The ends that a child writes to. Once it has its session, it writes its pid_t to `report`, and exits if
// that fails.
struct ChildEnds {
  int report;
  int output;
  int errors;
};

// For a child of labrun's that another process forks. `ask` passes the ends on, or sets errno and is false.
Spawned spawn_by(const Command& command, const std::function<bool(const ChildEnds&)>& ask);

// Two connected sockets that keep messages apart. Both are false if there are none.
std::pair<Descriptor, Descriptor> open_socket_pair();

}  // namespace labrun

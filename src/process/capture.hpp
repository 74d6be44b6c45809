// Running helper programs, such as installers and build steps, whose output is wanted as it is.
#pragma once

#include <string>
#include <vector>

#include "process/command.hpp"

namespace labrun {

struct Captured {
  std::string output;
  std::string failure;  // empty if it exited with status 0
};

// In parallel. A command with no folder runs in an empty one.
std::vector<Captured> capture_all(const std::vector<Command>& commands);
Captured capture(const Command& command);

}  // namespace labrun

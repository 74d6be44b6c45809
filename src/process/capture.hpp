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

// In parallel, at most `cap` at once unless that is 0. A command with no folder runs in a temporary one.
std::vector<Captured> capture_all(const std::vector<Command>& commands, std::size_t cap = 0);
Captured capture(const Command& command);

}  // namespace labrun

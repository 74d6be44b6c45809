#pragma once

#include <string>

#include "engine/plan.hpp"

namespace labrun {

// What a reader would type in the lab's folder, with the script at this path: "python3 shield.py", or
// "g++ a.cpp -o a && ./a". It names no folder of this machine.
std::string typed_command(const Job& job, const fs::path& script);

}  // namespace labrun

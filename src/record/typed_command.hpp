#pragma once

#include <string>

#include "engine/plan.hpp"

namespace labrun {

// What a reader who has the script in the working folder would type to run it: "python3 shield.py".
std::string typed_command(const Job& job);

}  // namespace labrun

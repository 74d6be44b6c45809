#pragma once

#include <string>

#include "engine/plan.hpp"

namespace labrun {

// A line for a POSIX shell that makes a plain attempt of the job, in fresh folders and with its environment.
// What `pass_env` lets through is named, and not shown.
std::string shell_line_for(const Job& job);

}  // namespace labrun

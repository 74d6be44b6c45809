#pragma once

#include "lab/lab.hpp"

namespace labrun {

// Fills in the lab's probes and untaken files from its folder, its runtimes and its lab.json.
void discover_probes(Lab& lab);

}  // namespace labrun

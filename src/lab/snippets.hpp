// Code blocks of articles that are probes.
#pragma once

#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// With their ids, files and sources. The lab's probes are not known yet.
std::vector<Probe> find_snippets(const Lab& lab);

}  // namespace labrun

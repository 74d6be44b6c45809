// Code blocks of articles that are probes.
#pragma once

#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// With their ids, files, sources and runtimes. The lab's probes are not known yet. Throws, with the place, if
// an article that has a snippet is not sound.
std::vector<Probe> find_snippets(const Lab& lab);

}  // namespace labrun

#pragma once

#include <string>

#include "compare/advice.hpp"
#include "lab/lab.hpp"
#include "report/style.hpp"

namespace labrun {

// The lines that vary, with how many runs printed each, and the entry of lab.json that would settle them.
std::string render_variation(const Variation& variation, const Probe& probe, const Style& style);

}  // namespace labrun

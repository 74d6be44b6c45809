#pragma once

#include <string>

#include "lab/lab.hpp"
#include "report/style.hpp"
#include "text/advice.hpp"

namespace labrun {

// The lines that vary, with how many runs printed each, and the entry of lab.json that would settle them.
std::string render_variation(const Variation& variation, const Probe& probe, const Style& style);

}  // namespace labrun

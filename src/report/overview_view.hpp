#pragma once

#include <string>

#include "engine/overview.hpp"
#include "lab/words.hpp"
#include "report/style.hpp"

namespace labrun {

// A line for each probe that stands out, and a count of the rest. Probes that have the same runtimes share a
// table, whose columns are numbered if their names would not fit `width`.
std::string overview_text(const Overview& overview, std::size_t width, const Style& style);

std::string overview_markdown(const Overview& overview, const Words& words);

}  // namespace labrun

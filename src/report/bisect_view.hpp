#pragma once

#include <string>

#include "engine/bisect.hpp"
#include "report/style.hpp"

namespace labrun {

// The releases that were stepped over, under each reason once.
std::string render_unavailable(const Bisection& found, const Style& style);

// Of one that tried some releases: those, and each boundary with its diff.
std::string render_bisection(const Bisection& found, const Style& style);

}  // namespace labrun

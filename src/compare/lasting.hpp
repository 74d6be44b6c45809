// Text that every run agrees on today, and that will fail on another day or after an upgrade.
#pragma once

#include <chrono>
#include <string_view>

#include "compare/advice.hpp"

namespace labrun {

// In UTC, as probes have it.
std::chrono::year_month_day today();

// Whether it holds the present minute, or the day without its year. Chance can do that too, so it only counts
// in a text that is known to come from the clock.
bool tells_part_of_the_time(std::string_view text,
                            std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

// Says what will not last in a normal form, where, and what would mask it. A mask in `chosen` has been
// switched on or off by a setting, which settles the matter for its kind of text.
Variation study_lasting(std::string_view text, const Rules& rules, MaskSet chosen,
                        std::chrono::year_month_day day);

}  // namespace labrun

// Numbers with a unit of time: which are measurements, and whether two texts differ in nothing else.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

bool has_durations(std::string_view text);

// Puts <N> in place of the number of each measured duration, or of each duration.
void mask_measurements(std::string& line);
void mask_durations(std::string& line);

enum class Difference {
  none,
  late,       // only in durations, each of which reads late by 0.1 s at most
  durations,  // only in durations
  text,
};

Difference classify_difference(std::string_view expected, std::string_view actual);

// Between two runs of which neither is known to be right: whether they differ only in durations, by 0.1 s at
// most, and `actual` has the later one in some place.
bool reads_later_somewhere(std::string_view other, std::string_view actual);

}  // namespace labrun

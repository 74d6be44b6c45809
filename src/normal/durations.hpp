// Numbers with a unit of time: where they stand, and which are measurements.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace labrun {

struct Duration {
  std::size_t start;  // of the number
  std::size_t end;
  std::string_view number;
  int unit_exponent;  // -3 for milliseconds

  double seconds() const;
  double step() const;  // what its last digit stands for, in seconds
};

std::optional<Duration> next_duration(std::string_view text, std::size_t from);

enum class Taking { measurements, any_that_is_precise, all };

// Puts <N> in place of the number of each.
void mask_durations(std::string& line, Taking taking);

}  // namespace labrun

#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace labrun {

// Enough of a text to compare it with another, however long it is.
struct Fingerprint {
  struct Reading {
    double seconds;
    double step;  // of its last digit
  };

  std::size_t digest = 0;
  std::size_t shape = 0;  // the digest of all but the numbers of its durations
  std::vector<Reading> durations;
  bool shows_time = false;  // it may hold a reading of the wall clock
};

Fingerprint fingerprint_of(std::string_view text);

// How one text's durations stand to those of another of the same shape.
struct Lateness {
  double delay = 0;    // the least that would account for those that read later
  double longest = 0;  // of those that read later
  bool some_are_early = false;
};

// Nothing unless they differ in durations alone, and some of `actual` read later.
std::optional<Lateness> lateness_of(const Fingerprint& reference, const Fingerprint& actual);

}  // namespace labrun

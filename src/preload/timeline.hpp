// The time that an idle machine would show: the process's CPU time, plus the waits that were skipped, plus
// any time really spent asleep. Time spent queueing for a core is left out.
#pragma once

#include <cstdint>
#include <ctime>
#include <limits>

namespace labrun::clock {

// A duration, or a moment counted from the start of the process.
using Nanos = std::int64_t;

inline constexpr Nanos microsecond = 1'000;
inline constexpr Nanos millisecond = 1'000'000;
inline constexpr Nanos second = 1'000'000'000;
inline constexpr Nanos never = std::numeric_limits<Nanos>::max();

// The least by which the kernel lets a sleeper oversleep.
inline constexpr Nanos timer_slack = 50 * microsecond;

// A sum too large to hold is `never`.
constexpr Nanos plus(Nanos a, Nanos b) {
  return b > 0 && a > never - b ? never : a + b;
}

constexpr bool is_valid(const timespec& time) {
  return time.tv_sec >= 0 && time.tv_nsec >= 0 && time.tv_nsec < second;
}

constexpr Nanos to_nanos(const timespec& time) {
  return time.tv_sec >= never / second ? never : time.tv_sec * second + time.tv_nsec;
}

constexpr timespec to_timespec(Nanos time) {
  return {static_cast<time_t>(time / second), static_cast<long>(time % second)};
}

// What a clock really shows.
Nanos kernel_time(clockid_t clock);

// Sets every clock off from its real reading. Once for the process, not once for each program.
void start_timeline();

// The present moment. Gives up if it is past the probe's timeout.
Nanos elapsed();

// Lets time pass until `moment`, at no cost. Gives up if it is `never`, or past the probe's timeout.
void skip_to(Nanos moment);

// What `clock` showed at moment 0. Gives up for a clock that does not follow the timeline.
Nanos origin(clockid_t clock);

// The moment at which `clock` shows `reading`.
inline Nanos moment_of(clockid_t clock, const timespec& reading) {
  return to_nanos(reading) - origin(clock);
}

}  // namespace labrun::clock

// The knob, and a report coarse enough to hold on a busy machine.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

inline constexpr int limit_ms = 400;

inline int delay_ms() {
  const char* slower = std::getenv("SLOWER");
  return slower != nullptr && std::strcmp(slower, "1") == 0 ? 500 : 20;
}

inline timespec milliseconds(long count) {
  return {count / 1000, count % 1000 * 1'000'000};
}

inline long now_ms(clockid_t clock = CLOCK_MONOTONIC) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
}

inline void report(long elapsed_ms) {
  std::puts(elapsed_ms >= limit_ms ? "late" : "in time");
}

template <class Work>
void timed(Work work) {
  const long start = now_ms();
  work();
  report(now_ms() - start);
}

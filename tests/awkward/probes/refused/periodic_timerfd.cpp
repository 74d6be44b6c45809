// Counts the ticks that a periodic timer makes during a sleep.
#include <sys/timerfd.h>
#include <unistd.h>

#include <cstdint>

#include "../_timing.hpp"

int main() {
  constexpr int period_ms = 10;
  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  const itimerspec setting{milliseconds(period_ms), milliseconds(period_ms)};
  timerfd_settime(timer, 0, &setting, nullptr);
  usleep(delay_ms() * 1000);
  std::int64_t ticks = 0;
  if (read(timer, &ticks, sizeof ticks) > 0) report(ticks * period_ms);
}

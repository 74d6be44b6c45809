// Two timerfds race in an endless epoll_wait; then a blocking read waits for a third setting.
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <cstdint>

#include "../_timing.hpp"

int main() {
  const int epoll = epoll_create1(0);
  const auto start_timer = [&](int ms) {
    const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    const itimerspec setting{{}, milliseconds(ms)};
    timerfd_settime(timer, 0, &setting, nullptr);
    epoll_event event{EPOLLIN, {.fd = timer}};
    epoll_ctl(epoll, EPOLL_CTL_ADD, timer, &event);
    return timer;
  };
  const int work = start_timer(delay_ms());
  start_timer(limit_ms);
  epoll_event first{};
  epoll_wait(epoll, &first, 1, -1);
  std::puts(first.data.fd == work ? "the work wins" : "the limit wins");

  timed([&] {
    const itimerspec setting{{}, milliseconds(now_ms() + delay_ms())};
    timerfd_settime(work, TFD_TIMER_ABSTIME, &setting, nullptr);
    std::uint64_t ticks = 0;
    if (read(work, &ticks, sizeof ticks) > 0) std::printf("ticks: %d\n", static_cast<int>(ticks));
  });
}

#include "timers.hpp"

#include <sys/timerfd.h>

#include <span>

#include "attempt.hpp"
#include "guard.hpp"
#include "libc.hpp"

namespace labrun::clock {
namespace {

struct Timer {
  int fd;
  clockid_t clock;
  Nanos due;  // `never` while unarmed
};

// An entry outlives its descriptor, until a new timer gets the same number.
std::array<Timer, 64> table;
std::size_t table_size = 0;

std::span<Timer> timers() {
  return {table.data(), table_size};
}

Timer* find_timer(int fd) {
  const auto found = std::ranges::find(timers(), fd, &Timer::fd);
  return found == timers().end() ? nullptr : &*found;
}

Timer& known_timer(int fd) {
  Timer* timer = find_timer(fd);
  if (timer == nullptr) give_up("uses a timer that it did not create");
  return *timer;
}

// Sets the kernel's timer to a reading of its clock; 0 disarms it and clears what it had to report.
bool set_kernel_timer(int fd, Nanos reading) {
  const itimerspec setting{{}, to_timespec(reading)};
  return LABRUN_REAL(syscall)(SYS_timerfd_settime, fd, TFD_TIMER_ABSTIME, &setting, nullptr,
                              permit(SYS_timerfd_settime)) == 0;
}

void fire(Timer& timer) {
  timer.due = never;
  const int saved_errno = errno;
  if (set_kernel_timer(timer.fd, 1)) {  // fails if the program has closed it
    // Even a moment long past takes an interrupt to be noticed.
    pollfd readable{timer.fd, POLLIN, 0};
    if (kernel_poll(&readable, 1, 1) != 1) give_up("has a timer that does not fire");
  }
  errno = saved_errno;
}

itimerspec time_left(const Timer& timer, Nanos now) {
  return {{}, to_timespec(timer.due == never ? 0 : timer.due - now)};
}

}  // namespace

Nanos catch_up() {
  const Nanos now = elapsed();
  for (Timer& timer : timers()) {
    if (timer.due <= now) fire(timer);
  }
  return now;
}

Nanos next_timer() {
  Nanos next = never;
  for (const Timer& timer : timers()) next = std::min(next, timer.due);
  return next;
}

LABRUN_WRAPPER int timerfd_create(clockid_t clock, int flags) noexcept {
  guard_timer_descriptors();
  const int fd =
      static_cast<int>(LABRUN_REAL(syscall)(SYS_timerfd_create, clock, flags, permit(SYS_timerfd_create)));
  if (fd < 0) return fd;
  Timer* timer = find_timer(fd);
  if (timer == nullptr) {
    if (table_size == table.size()) give_up("creates too many timers");
    timer = &table[table_size++];
  }
  *timer = {fd, clock, never};
  return fd;
}

LABRUN_WRAPPER int timerfd_settime(int fd, int flags, const itimerspec* setting, itimerspec* old) noexcept {
  if (!is_valid(setting->it_value) || !is_valid(setting->it_interval) ||
      (flags & ~(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)) != 0) {
    return fail(EINVAL);
  }
  if (to_nanos(setting->it_interval) != 0) give_up("sets a periodic timer");
  const timespec value = setting->it_value;  // `old` may be the same object
  const Nanos now = catch_up();
  if (!set_kernel_timer(fd, 0)) return -1;

  Timer& timer = known_timer(fd);
  if (old != nullptr) *old = time_left(timer, now);
  if (to_nanos(value) == 0) {
    timer.due = never;
  } else {
    timer.due = (flags & TFD_TIMER_ABSTIME) != 0 ? moment_of(timer.clock, value) : plus(now, to_nanos(value));
    if (timer.due <= now) fire(timer);
  }
  return 0;
}

LABRUN_WRAPPER int timerfd_gettime(int fd, itimerspec* setting) noexcept {
  const Nanos now = catch_up();
  *setting = time_left(known_timer(fd), now);
  return 0;
}

}  // namespace labrun::clock

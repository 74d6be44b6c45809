// Wrappers for the functions that tell the time.
#include <sys/time.h>
#include <sys/timeb.h>

#include "attempt.hpp"
#include "libc.hpp"
#include "timeline.hpp"
#include "timers.hpp"

namespace labrun::clock {
namespace {

// A reading costs many times what it does on the real clock, which would show in a loop that does little
// else.
void refuse_spinning(Nanos now) {
  static int readings = 0;
  static Nanos first = 0;
  if (readings++ == 0) first = now;
  if (readings < 500) return;
  if (now - first < 2500 * microsecond) give_up("spins on the clock");
  readings = 0;
}

timespec reading_of(clockid_t clock) {
  const Nanos start = origin(clock);
  const Nanos now = catch_up();
  refuse_spinning(now);
  return to_timespec(start + now);
}

// libc declares that gettimeofday's first argument is never null, yet accepts null, so the test is here.
void tell_time_of_day(timeval* time) {
  if (time == nullptr) return;
  const timespec now = reading_of(CLOCK_REALTIME);
  *time = {now.tv_sec, static_cast<suseconds_t>(now.tv_nsec / microsecond)};
}

}  // namespace

LABRUN_WRAPPER int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID) {
    return static_cast<int>(LABRUN_REAL(syscall)(SYS_clock_gettime, clock, time));
  }
  *time = reading_of(clock);
  return 0;
}

LABRUN_WRAPPER int gettimeofday(timeval* time, void* zone) noexcept {
  tell_time_of_day(time);
  if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
  return 0;
}

LABRUN_WRAPPER time_t time(time_t* copy) noexcept {
  const time_t now = reading_of(CLOCK_REALTIME).tv_sec;
  if (copy != nullptr) *copy = now;
  return now;
}

LABRUN_WRAPPER int timespec_get(timespec* time, int base) noexcept {
  if (base != TIME_UTC) return 0;
  *time = reading_of(CLOCK_REALTIME);
  return base;
}

LABRUN_WRAPPER int ftime(timeb* time) {
  const timespec now = reading_of(CLOCK_REALTIME);
  *time = {now.tv_sec, static_cast<unsigned short>(now.tv_nsec / millisecond), 0, 0};
  return 0;
}

}  // namespace labrun::clock

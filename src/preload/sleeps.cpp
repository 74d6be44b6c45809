// Wrappers for the waits that only time can end. The process has one thread and no alarm, so nobody is
// there to post a semaphore or signal a condition.
#include <pthread.h>
#include <semaphore.h>
#include <threads.h>

#include "attempt.hpp"
#include "libc.hpp"
#include "timers.hpp"

namespace labrun::clock {
namespace {

void sleep_until(Nanos moment) {
  if (moment > elapsed()) skip_to(plus(moment, timer_slack));
  catch_up();
}

void sleep_for(Nanos duration) {
  skip_to(plus(plus(elapsed(), duration), timer_slack));
  catch_up();
}

// Returns the error with which a timed wait for another thread ends.
int time_out(clockid_t clock, const timespec& deadline) {
  if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) return EINVAL;
  if (deadline.tv_nsec < 0 || deadline.tv_nsec >= second) return EINVAL;
  if (deadline.tv_sec >= 0) sleep_until(moment_of(clock, deadline));
  return ETIMEDOUT;
}

// No function tells a condition's clock. One that was never really waited on still equals a new one.
clockid_t clock_of(const pthread_cond_t* condition) {
  for (const clockid_t clock : {CLOCK_REALTIME, CLOCK_MONOTONIC}) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, clock);
    pthread_cond_t fresh;
    pthread_cond_init(&fresh, &attributes);
    if (std::memcmp(condition->__size, fresh.__size, sizeof fresh) == 0) return clock;
  }
  give_up("waits on a shared condition variable");
}

}  // namespace

LABRUN_WRAPPER int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* /*left*/) {
  if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC && clock != CLOCK_BOOTTIME) {
    give_up("sleeps on a clock that the fast clock does not model");
  }
  if (!is_valid(*time)) return EINVAL;
  if ((flags & TIMER_ABSTIME) != 0) {
    sleep_until(moment_of(clock, *time));
  } else {
    sleep_for(to_nanos(*time));
  }
  return 0;
}

LABRUN_WRAPPER int nanosleep(const timespec* duration, timespec* /*left*/) {
  if (!is_valid(*duration)) return fail(EINVAL);
  sleep_for(to_nanos(*duration));
  return 0;
}

LABRUN_WRAPPER int thrd_sleep(const timespec* duration, timespec* /*left*/) {
  if (!is_valid(*duration)) return -2;  // -1 would mean a signal
  sleep_for(to_nanos(*duration));
  return 0;
}

LABRUN_WRAPPER int usleep(useconds_t microseconds) {
  sleep_for(microseconds * microsecond);
  return 0;
}

LABRUN_WRAPPER unsigned sleep(unsigned seconds) {
  sleep_for(seconds * second);
  return 0;
}

LABRUN_WRAPPER int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* deadline) {
  return sem_trywait(semaphore) == 0 ? 0 : fail(time_out(clock, *deadline));
}

LABRUN_WRAPPER int sem_timedwait(sem_t* semaphore, const timespec* deadline) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, deadline);
}

LABRUN_WRAPPER int pthread_cond_clockwait(pthread_cond_t* /*condition*/, pthread_mutex_t* mutex,
                                          clockid_t clock, const timespec* deadline) {
  if (const int error = pthread_mutex_unlock(mutex); error != 0) return error;
  const int result = time_out(clock, *deadline);
  pthread_mutex_lock(mutex);
  return result;
}

LABRUN_WRAPPER int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                          const timespec* deadline) {
  return pthread_cond_clockwait(condition, mutex, clock_of(condition), deadline);
}

}  // namespace labrun::clock

// A timed wait on a condition goes by the clock that the condition was made with.
#include <pthread.h>

#include "../_timing.hpp"

namespace {

void wait(clockid_t of_condition, clockid_t of_deadline) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, of_condition);
  pthread_cond_t condition;
  pthread_cond_init(&condition, &attributes);
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&mutex);
  timed([&] {
    const timespec deadline = milliseconds(now_ms(of_deadline) + delay_ms());
    pthread_cond_timedwait(&condition, &mutex, &deadline);
  });
}

}  // namespace

int main() {
  wait(CLOCK_MONOTONIC, CLOCK_MONOTONIC);
  wait(CLOCK_REALTIME, CLOCK_REALTIME);
  wait(CLOCK_REALTIME, CLOCK_MONOTONIC);  // a deadline decades ago
}

// Counts the processor's cycles, at a rate that it measures while spinning.
#include <sys/times.h>
#include <unistd.h>

#include "../_timing.hpp"

long cycles() {
#ifdef __x86_64__
  return static_cast<long>(__builtin_ia32_rdtsc());
#else
  return times(nullptr) * 1000;  // not every kernel can hide another processor's counter
#endif
}

int main() {
  const long start_ms = now_ms();
  const long start = cycles();
  while (now_ms() < start_ms + 20) {
  }
  const long before = cycles();
  const long each_ms = (before - start) / (now_ms() - start_ms);
  usleep(delay_ms() * 1000);
  report((cycles() - before) / each_ms);
}

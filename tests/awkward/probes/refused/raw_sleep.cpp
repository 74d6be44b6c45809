// Sleeps by a raw system call.
#include <sys/syscall.h>
#include <unistd.h>

#include "../_timing.hpp"

int main() {
  const timespec delay = milliseconds(delay_ms());
  timed([&] { syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &delay, nullptr); });
}

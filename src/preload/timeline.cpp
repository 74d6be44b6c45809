#include "timeline.hpp"

#include <sys/resource.h>

#include "attempt.hpp"
#include "libc.hpp"
#include "seal.hpp"

namespace labrun::clock {
namespace {

constexpr clockid_t modelled_clocks[] = {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_BOOTTIME,
                                         CLOCK_TAI};

// How long the process has been ready to run but without a core; 0 if the kernel does not say.
Nanos time_queued() {
  const int saved_errno = errno;
  char text[96] = {};
  if (const int fd = kernel_open(AT_FDCWD, "/proc/self/schedstat", O_RDONLY | O_CLOEXEC); fd >= 0) {
    if (pread(fd, text, sizeof text - 1, 0) < 0) text[0] = '\0';
    close(fd);
  }
  const char* second_field = std::strchr(text, ' ');
  const Nanos queued = second_field == nullptr ? 0 : std::strtoll(second_field, nullptr, 10);
  errno = saved_errno;
  return queued;
}

std::int64_t times_asleep() {
  rusage usage{};
  LABRUN_REAL(syscall)(SYS_getrusage, RUSAGE_SELF, &usage, permit(SYS_getrusage));
  return usage.ru_nvcsw;
}

// A call that is not wrapped may still block: a read from a slow disk, a write to a full pipe. That time
// would pass on an idle machine too, so it counts, less what the process then spent queueing.
void account_for_absence(Page::Carried& carried, Nanos off_cpu) {
  const Nanos absent = off_cpu - carried.off_cpu_ns;
  if (absent < 200 * microsecond) return;  // asking the scheduler is dear, so small change piles up first

  const Nanos queued = time_queued();
  const std::int64_t sleeps = times_asleep();
  if (sleeps != carried.sleeps) {
    carried.blocked_ns += std::clamp<Nanos>(absent - (queued - carried.queued_ns), 0, absent);
  }
  carried.off_cpu_ns = off_cpu;
  carried.queued_ns = queued;
  carried.sleeps = sleeps;
}

void check_timeout(Nanos moment) {
  if (moment > page().limit_ns) give_up(runs_past_timeout);
}

}  // namespace

Nanos kernel_time(clockid_t clock) {
  timespec time{};
  LABRUN_REAL(syscall)(SYS_clock_gettime, clock, &time, permit(SYS_clock_gettime));
  return to_nanos(time);
}

void start_timeline() {
  Page::Carried& carried = page().carried;
  // Reading the CPU clock can cost the process its turn, so the queue is measured afterwards.
  const Nanos cpu = kernel_time(CLOCK_PROCESS_CPUTIME_ID);
  carried.queued_ns = time_queued();
  carried.sleeps = times_asleep();
  for (const clockid_t clock : modelled_clocks) carried.origin_ns[clock] = kernel_time(clock) - cpu;
  carried.off_cpu_ns = carried.origin_ns[CLOCK_MONOTONIC];
}

Nanos elapsed() {
  Page& shared = page();
  const Nanos cpu = kernel_time(CLOCK_PROCESS_CPUTIME_ID);
  account_for_absence(shared.carried, kernel_time(CLOCK_MONOTONIC) - cpu);
  const Nanos now = cpu + shared.carried.blocked_ns + shared.skipped_ns;
  check_timeout(now);
  return now;
}

void skip_to(Nanos moment) {
  if (moment == never) give_up(waits_for_ever);
  check_timeout(moment);
  if (is_warm_parent()) give_up("waits while it starts");
  if (!is_sealed()) {
    const Nanos before = kernel_time(CLOCK_PROCESS_CPUTIME_ID);
    seal();
    page().carried.blocked_ns -= kernel_time(CLOCK_PROCESS_CPUTIME_ID) - before;  // not the probe's work
  }
  const Nanos now = elapsed();
  if (moment > now) page().skipped_ns += moment - now;
}

Nanos origin(clockid_t clock) {
  if (clock == CLOCK_REALTIME_COARSE) clock = CLOCK_REALTIME;
  if (clock == CLOCK_MONOTONIC_COARSE) clock = CLOCK_MONOTONIC;
  if (std::ranges::count(modelled_clocks, clock) == 0) {
    give_up("uses a clock that the fast clock does not model");
  }
  return page().carried.origin_ns[clock];
}

}  // namespace labrun::clock

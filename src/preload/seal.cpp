#include "seal.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

#include "attempt.hpp"
#include "files.hpp"
#include "guard.hpp"
#include "libc.hpp"
#include "timeline.hpp"

namespace labrun::clock {
namespace {

Nanos sealed_at = never;

// The vDSO reads the time from these pages, with no system call.
void hide_time_pages() {
  bool hidden = true;
  const bool listed = preload::each_mapping([&](long start, long end, const char* line) {
    if (std::strstr(line, " [vvar") != nullptr &&
        mprotect(as_pointer<void>(start), end - start, PROT_NONE) != 0)
      hidden = false;
  });
  if (!listed || !hidden) give_up("cannot be guarded, as the kernel's time cannot be hidden");
}

}  // namespace

void seal() {
  check_open_descriptors();
  hide_time_pages();
  if (LABRUN_REAL(syscall)(SYS_prctl, PR_SET_TSC, PR_TSC_SIGSEGV, 0, 0, 0, permit(SYS_prctl)) != 0) {
#ifdef __x86_64__  // on ARM only recent kernels can do it
    give_up("cannot be guarded, as the cycle counter cannot be hidden");
#endif
  }
  report_faults();
  sealed_at = kernel_time(CLOCK_REALTIME_COARSE);
  guard_kernel_clocks();
}

Nanos time_of_seal() {
  return sealed_at;
}

bool is_sealed() {
  return sealed_at != never;
}

// These tell no time, but libc would answer them from the pages that are hidden.

LABRUN_WRAPPER int clock_getres(clockid_t clock, timespec* resolution) noexcept {
  return static_cast<int>(LABRUN_REAL(syscall)(SYS_clock_getres, clock, resolution));
}

LABRUN_WRAPPER ssize_t getrandom(void* buffer, std::size_t size, unsigned flags) {
  return LABRUN_REAL(syscall)(SYS_getrandom, buffer, size, flags);
}

}  // namespace labrun::clock

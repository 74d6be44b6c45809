#include "inspection.hpp"

#include <optional>

#include "attempt.hpp"
#include "files.hpp"
#include "libc.hpp"
#include "seal.hpp"

namespace labrun::clock {
namespace {

struct Registers {
  std::array<long, 5> arguments;
  void* result;
};

Registers registers_of([[maybe_unused]] mcontext_t& machine) {
#if defined(__x86_64__)
  greg_t* saved = machine.gregs;
  return {{saved[REG_RDI], saved[REG_RSI], saved[REG_RDX], saved[REG_R10], saved[REG_R8]}, &saved[REG_RAX]};
#elif defined(__aarch64__)
  Registers registers{{}, machine.regs};
  std::copy_n(machine.regs, registers.arguments.size(), registers.arguments.begin());
  return registers;
#else
  give_up("runs on a processor that the fast clock does not know");
#endif
}

// A file that was read, a pipe that was written to and an entry of /proc are all stamped with the real time.
void check_stamps(std::initializer_list<Nanos> stamps) {
  if (std::max(stamps) >= time_of_seal()) give_up("reads a fresh time stamp after a wait");
}

void check_status(struct stat& status) {
  // stdio asks about the output before its first write, so that one is shown as if just written to.
  if (is_output_pipe(status)) {
    status.st_atim = status.st_mtim = status.st_ctim = to_timespec(origin(CLOCK_REALTIME) + elapsed());
    return;
  }
  check_stamps({to_nanos(status.st_atim), to_nanos(status.st_mtim), to_nanos(status.st_ctim)});
}

void check_status(const struct statx& status) {
  const auto nanos = [](const statx_timestamp& stamp) { return to_nanos({stamp.tv_sec, stamp.tv_nsec}); };
  check_stamps({nanos(status.stx_atime), nanos(status.stx_mtime), nanos(status.stx_ctime)});
}

// `place` is the argument that receives the status.
template <class Status>
long stat_checked(long call, const std::array<long, 5>& given, std::size_t place) {
  const long result =
      LABRUN_REAL(syscall)(call, given[0], given[1], given[2], given[3], given[4], permit(call));
  if (result == 0) check_status(*as_pointer<Status>(given[place]));
  return result;
}

std::optional<long> inspect(long call, const std::array<long, 5>& given) {
  if (call == SYS_kill || call == SYS_tgkill) {
    // A signal to oneself arrives before the call returns, so time plays no part.
    if (static_cast<pid_t>(given[0]) != getpid()) return std::nullopt;
    return LABRUN_REAL(syscall)(call, given[0], given[1], given[2], permit(call));
  }
  if (!is_sealed()) return std::nullopt;
  switch (call) {
#ifdef SYS_open
    case SYS_open:
      return open_checked(AT_FDCWD, as_pointer<char>(given[0]), static_cast<int>(given[1]));
    case SYS_stat:
    case SYS_lstat:
#endif
    case SYS_fstat:
      return stat_checked<struct stat>(call, given, 1);
    case SYS_newfstatat:
      return stat_checked<struct stat>(call, given, 2);
    case SYS_statx:
      return stat_checked<struct statx>(call, given, 4);
    case SYS_openat:
      return open_checked(static_cast<int>(given[0]), as_pointer<char>(given[1]), static_cast<int>(given[2]));
    default:
      return std::nullopt;
  }
}

}  // namespace

bool answer_inspected_call(long call, ucontext_t& context) {
  const int saved_errno = errno;
  const Registers registers = registers_of(context.uc_mcontext);
  const std::optional<long> result = inspect(call, registers.arguments);
  if (!result) return false;
  const long answer = *result < 0 ? -errno : *result;
  std::memcpy(registers.result, &answer, sizeof answer);
  errno = saved_errno;
  return true;
}

}  // namespace labrun::clock

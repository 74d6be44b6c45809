#include "guard.hpp"

#include <asm/ioctls.h>
#include <asm/termbits.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

#include <bit>
#include <csignal>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <utility>

#include "attempt.hpp"
#include "libc.hpp"

// This library's own ELF header, from the linker.
extern "C" const Elf64_Ehdr __ehdr_start;

namespace labrun::clock {
namespace {

constexpr bool little_endian = std::endian::native == std::endian::little;
constexpr std::uint32_t allow = SECCOMP_RET_ALLOW;
constexpr std::uint32_t refuse = SECCOMP_RET_TRAP;

// A seccomp program as a list of rules, of which the first that matches decides.
class Filter {
 public:
  Filter() {
    // Call numbers mean something else under another ABI.
    load(offsetof(seccomp_data, arch));
    skip_unless(__ehdr_start.e_machine | __AUDIT_ARCH_64BIT | (little_endian ? __AUDIT_ARCH_LE : 0), 0, 1);
    decide(refuse);
    load(offsetof(seccomp_data, nr));
  }

  void always(std::uint32_t verdict, std::span<const long> calls) {
    for (std::size_t i = 0; i < calls.size(); ++i) {
      const std::size_t left = calls.size() - 1 - i;
      skip_unless(calls[i], left == 0 ? 1 : 0, left);
    }
    decide(verdict);
  }

  // Matches if the argument's low 32 bits, under `mask`, are one of `values`.
  void when(std::uint32_t verdict, long call, int argument, std::initializer_list<long> values,
            std::uint32_t mask = ~0U) {
    skip_unless(call, values.size() + 4);
    load(word_of(argument, /*high=*/false));
    add(BPF_ALU | BPF_AND | BPF_K, mask);
    always(verdict, values);
    load(offsetof(seccomp_data, nr));
  }

  void allow_if_null(long call, int argument) {
    skip_unless(call, 6);
    load(word_of(argument, /*high=*/false));
    skip_unless(0, 3);
    load(word_of(argument, /*high=*/true));
    skip_unless(0, 1);
    decide(allow);
    load(offsetof(seccomp_data, nr));
  }

  void allow_if_permitted(long call, int argument) { when(allow, call, argument, {permit(call)}); }

  void install(std::uint32_t otherwise) {
    decide(otherwise);
    const sock_fprog program{size_, code_.data()};
    // SPEC_ALLOW: some kernels would otherwise slow the process down, and its CPU time is its clock.
    if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0 ||
        LABRUN_REAL(syscall)(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program,
                             permit(SYS_seccomp)) != 0) {
      give_up("cannot be guarded, as this system refuses seccomp filters");
    }
  }

 private:
  static std::size_t word_of(int argument, bool high) {
    return offsetof(seccomp_data, args) + sizeof(std::uint64_t) * argument + (high == little_endian ? 4 : 0);
  }

  void load(std::size_t offset) { add(BPF_LD | BPF_W | BPF_ABS, offset); }
  void decide(std::uint32_t verdict) { add(BPF_RET | BPF_K, verdict); }
  void skip_unless(long value, std::size_t count, std::size_t count_if_equal = 0) {
    add(BPF_JMP | BPF_JEQ | BPF_K, value, count_if_equal, count);
  }

  void add(std::uint16_t operation, std::uint64_t operand, std::size_t if_true = 0,
           std::size_t if_false = 0) {
    if (size_ == code_.size()) give_up("cannot be guarded, as the filter is too long");
    code_[size_++] = {operation, static_cast<std::uint8_t>(if_true), static_cast<std::uint8_t>(if_false),
                      static_cast<std::uint32_t>(operand)};
  }

  std::array<sock_filter, 320> code_{};
  std::uint16_t size_ = 0;
};

// Calls that change nothing outside the process, whatever their arguments. Reading and writing are among
// them because the probe can hold no descriptor but its output, files open for reading, and its own pipes.
// clang-format off
constexpr long harmless[] = {
    // Descriptors
    SYS_read, SYS_write, SYS_close, SYS_lseek, SYS_pread64, SYS_readv, SYS_writev, SYS_dup, SYS_dup3,
    SYS_pipe2, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_socketpair, SYS_recvfrom, SYS_recvmsg,
    SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt,
    // Looking at the file system
    SYS_newfstatat, SYS_fstat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_readlinkat,
    SYS_getdents64, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr, SYS_fadvise64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_umask,
    // Memory
    SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap, SYS_madvise, SYS_brk, SYS_get_mempolicy, SYS_mincore,
    // Signal handling
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigpending, SYS_rt_sigreturn, SYS_sigaltstack,
    // The process itself. With no children, a wait for one fails at once.
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_getpriority, SYS_getcpu,
    SYS_getrandom, SYS_uname, SYS_sysinfo, SYS_clock_getres, SYS_sched_getaffinity, SYS_sched_yield,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_wait4, SYS_exit, SYS_exit_group,
    SYS_get_robust_list, SYS_waitid, SYS_getitimer, SYS_setsid,
    // Calls that only some kernels and architectures have
#ifdef SYS_close_range
    SYS_faccessat2, SYS_close_range,
#endif
#ifdef SYS_open
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_pipe, SYS_dup2, SYS_eventfd, SYS_epoll_create,
    SYS_getpgrp,
#endif
#ifdef SYS_arch_prctl
    SYS_arch_prctl,
#endif
};
// clang-format on

void allow_reading_files(Filter& filter) {
  constexpr std::uint32_t writing = O_ACCMODE | O_CREAT | O_TRUNC;
  filter.when(allow, SYS_openat, 2, {O_RDONLY}, writing);
#ifdef SYS_open
  filter.when(allow, SYS_open, 1, {O_RDONLY}, writing);
#endif
}

void allow_harmless_uses(Filter& filter) {
  filter.when(allow, SYS_clock_gettime, 0, {CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID});
  filter.when(allow, SYS_futex, 1, {FUTEX_WAKE_PRIVATE, FUTEX_WAKE_BITSET_PRIVATE});
  filter.when(allow, SYS_fcntl, 1,
              {F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD, F_DUPFD_CLOEXEC, F_GETPIPE_SZ});
  filter.when(allow, SYS_ioctl, 1, {TCGETS, TIOCGWINSZ, TIOCGPGRP, FIOCLEX, FIONCLEX, FIONBIO, FIONREAD});
#ifdef TCGETS2
  filter.when(allow, SYS_ioctl, 1, {TCGETS2});
#endif
  filter.when(allow, SYS_prctl, 0,
              {PR_GET_NAME, PR_SET_NAME, PR_CAPBSET_READ, PR_GET_THP_DISABLE, PR_SET_NO_NEW_PRIVS,
               PR_SET_PDEATHSIG, PR_GET_TID_ADDRESS});
#ifdef PR_SET_VMA
  filter.when(allow, SYS_prctl, 0, {PR_SET_VMA});
#endif
  filter.allow_if_null(SYS_prlimit64, 2);  // no new limit
  filter.allow_if_null(SYS_sendto, 4);     // no address: even a socketpair can send to a stranger
}

void allow_own_calls(Filter& filter) {
  filter.allow_if_permitted(SYS_clock_gettime, 2);
  filter.allow_if_permitted(SYS_ppoll, 4);
  filter.allow_if_permitted(SYS_epoll_pwait, 5);
  filter.allow_if_permitted(SYS_timerfd_create, 2);
  filter.allow_if_permitted(SYS_timerfd_settime, 4);
  filter.allow_if_permitted(SYS_openat, 3);
  filter.allow_if_permitted(SYS_execve, 3);
  filter.allow_if_permitted(SYS_seccomp, 3);
  filter.allow_if_permitted(SYS_prctl, 5);
  filter.allow_if_permitted(SYS_clone, 5);
  filter.allow_if_permitted(SYS_kill, 3);
  filter.allow_if_permitted(SYS_tgkill, 3);
}

}  // namespace

void install_guard() {
  static bool installed = false;
  if (std::exchange(installed, true)) return;
  Filter filter;
  filter.always(allow, harmless);
  allow_reading_files(filter);
  allow_harmless_uses(filter);
  allow_own_calls(filter);
  filter.install(refuse);
}

void guard_kernel_clocks() {
  // clang-format off
  constexpr long stats[] = {
      SYS_newfstatat, SYS_fstat, SYS_statx,
#ifdef SYS_open
      SYS_stat, SYS_lstat,
#endif
  };
  constexpr long others[] = {
      SYS_openat, SYS_getrusage, SYS_sysinfo,
#ifdef SYS_open
      SYS_open,
#endif
  };
  // clang-format on
  Filter filter;
  for (const long call : stats) filter.allow_if_permitted(call, 5);
  filter.allow_if_permitted(SYS_openat, 3);
  filter.allow_if_permitted(SYS_getrusage, 2);
  filter.always(refuse, stats);
  filter.always(refuse, others);
  filter.when(refuse, SYS_rt_sigaction, 0, {SIGSEGV, SIGSYS});
  filter.install(allow);
}

void guard_timer_descriptors() {
  static bool installed = false;
  if (std::exchange(installed, true)) return;

  constexpr long escapes[] = {
      SYS_readv,
      SYS_dup,
      SYS_dup3,
#ifdef SYS_dup2
      SYS_dup2,
#endif
  };
  Filter filter;
  filter.always(refuse, escapes);
  filter.when(refuse, SYS_fcntl, 1, {F_DUPFD, F_DUPFD_CLOEXEC});
  filter.install(allow);
}

}  // namespace labrun::clock

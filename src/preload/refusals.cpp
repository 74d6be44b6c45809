// Puts into words what the guard refuses, and refuses the few things that the guard cannot see.
#include <pthread.h>
#include <spawn.h>

#include <csignal>
#include <cstdio>
#include <utility>

#include "attempt.hpp"
#include "guard.hpp"
#include "inspection.hpp"
#include "libc.hpp"
#include "seal.hpp"

namespace labrun::clock {
namespace {

constexpr const char* starts_thread = "starts a thread";
constexpr const char* starts_process = "starts a process";

// Null for a call that has no better name than its number.
const char* reason_for(long call) {
  // clang-format off
  switch (call) {
    case SYS_clone: case SYS_clone3:
      return "starts a thread or a process";
    case SYS_socket: case SYS_connect: case SYS_bind: case SYS_sendto: case SYS_sendmsg: case SYS_setsockopt:
      return "uses a socket";
#ifdef SYS_alarm
    case SYS_alarm:
#endif
    case SYS_setitimer: case SYS_timer_create:
      return "sets an alarm";
    case SYS_kill: case SYS_tgkill:
      return "signals another process";
#ifdef SYS_pause
    case SYS_pause:
#endif
    case SYS_rt_sigsuspend: case SYS_rt_sigtimedwait: case SYS_signalfd4:
      return "waits for a signal";
    case SYS_futex:
      return "waits for a lock";
    case SYS_nanosleep: case SYS_clock_nanosleep: case SYS_ppoll: case SYS_pselect6: case SYS_epoll_pwait:
      return "waits in a way that the fast clock does not model";
    case SYS_clock_gettime: case SYS_gettimeofday: case SYS_times: case SYS_adjtimex: case SYS_clock_adjtime:
    case SYS_sysinfo:
      return "reads a clock of the kernel's";
    case SYS_getrusage:
      return "asks for its resource usage after a wait";
#ifdef SYS_open
    case SYS_open: case SYS_creat: case SYS_mkdir: case SYS_rmdir: case SYS_unlink: case SYS_rename:
    case SYS_link: case SYS_symlink: case SYS_chmod:
#endif
    case SYS_openat: case SYS_mkdirat: case SYS_mknodat: case SYS_unlinkat: case SYS_renameat2:
    case SYS_linkat: case SYS_symlinkat: case SYS_fchmodat: case SYS_utimensat: case SYS_truncate:
      return "writes to the file system";
    default:
      return nullptr;
  }
  // clang-format on
}

void on_refused_call(int /*signal*/, siginfo_t* info, void* context) {
  if (info->si_code <= 0) give_up("is sent SIGSYS");
  if (answer_inspected_call(info->si_syscall, *static_cast<ucontext_t*>(context))) return;
  if (const char* reason = reason_for(info->si_syscall)) give_up(reason);
  // The signal is synchronous, and formatting an integer into a buffer takes no lock.
  char reason[sizeof(Page::gave_up)];
  std::snprintf(reason, sizeof reason, "makes system call %d, which the fast clock does not model",
                info->si_syscall);
  give_up(reason);
}

// With a handler of its own, the program would carry on past a refused call.
void keep_sigsys(int number) {
  if (number == SIGSYS) give_up("handles SIGSYS");
}

// What the program believes that SIGSEGV does, once the seal has taken it over.
struct sigaction fault_action;

}  // namespace

void report_faults() {
  struct sigaction action{};
  action.sa_handler = [](int) { give_up("reads a clock past libc's functions, or crashes, after a wait"); };
  LABRUN_REAL(sigaction)(SIGSEGV, &action, &fault_action);
  report_refused_calls();  // again, in case the program replaced the handler past the wrappers
}

void report_refused_calls() {
  struct sigaction action{};
  action.sa_sigaction = on_refused_call;
  action.sa_flags =
      SA_SIGINFO | SA_NODEFER;  // an answered kill may run the program's handler within this one
  LABRUN_REAL(sigaction)(SIGSYS, &action, nullptr);
}

LABRUN_WRAPPER int sigaction(int number, const struct sigaction* action, struct sigaction* old) noexcept {
  if (action != nullptr) keep_sigsys(number);
  if (number == SIGSEGV && is_sealed()) {
    const struct sigaction previous = std::exchange(fault_action, action == nullptr ? fault_action : *action);
    if (old != nullptr) *old = previous;
    return 0;
  }
  if (number != SIGSYS) return LABRUN_REAL(sigaction)(number, action, old);
  if (old != nullptr) *old = {};  // the default action, as in a real run
  return 0;
}

LABRUN_WRAPPER sighandler_t signal(int number, sighandler_t handler) noexcept {
  keep_sigsys(number);
  return LABRUN_REAL(signal)(number, handler);
}

// What `signal` means in strict ISO C.
LABRUN_WRAPPER sighandler_t __sysv_signal(int number, sighandler_t handler) noexcept {
  keep_sigsys(number);
  return LABRUN_REAL(__sysv_signal)(number, handler);
}

// The guard would stop the rest too, but they run with signals blocked, so the reason would be lost.

LABRUN_WRAPPER int pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*) noexcept {
  give_up(starts_thread);
}

LABRUN_WRAPPER pid_t fork() noexcept {
  give_up(starts_process);
}

LABRUN_WRAPPER pid_t vfork() noexcept {
  give_up(starts_process);
}

LABRUN_WRAPPER int posix_spawn(pid_t*, const char*, const posix_spawn_file_actions_t*,
                               const posix_spawnattr_t*, char* const[], char* const[]) {
  give_up(starts_process);
}

LABRUN_WRAPPER int posix_spawnp(pid_t*, const char*, const posix_spawn_file_actions_t*,
                                const posix_spawnattr_t*, char* const[], char* const[]) {
  give_up(starts_process);
}

LABRUN_WRAPPER int system(const char*) {
  give_up(starts_process);
}

LABRUN_WRAPPER FILE* popen(const char*, const char*) {
  give_up(starts_process);
}

}  // namespace labrun::clock

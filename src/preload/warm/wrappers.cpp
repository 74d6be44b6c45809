// The functions of libc through which the warm start takes over, or sees that it could make a difference.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <unistd.h>

#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <ctime>

#include "../interpose.hpp"
#include "parent.hpp"
#include "state.hpp"

namespace labrun::warm {
namespace {

__attribute__((constructor)) void start(int count, char** arguments, char** environment) {
  preload::take_variable(environment, "LD_PRELOAD");
  state.mark = preload::take_variable(environment, mark_variable);
  if (state.mark == nullptr) _exit(EXIT_FAILURE);
  state.mark += std::strlen(mark_variable) + 1;
  state.placeholder = arguments[count - 1];
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

// The kernel's account of an attempt lacks what its parents did.
void note_use_of_account() {
  if (state.preparing) discard(Blame::parent, "the kernel is asked about the process before the script");
  if (state.attempt != 0) discard(Blame::probe, "the probe asks the kernel about its own process");
}

}  // namespace

LABRUN_WRAPPER FILE* fopen64(const char* path, const char* mode) {
  if (state.placeholder != nullptr && std::strcmp(path, state.placeholder) == 0 && state.preparing) serve();
  return LABRUN_REAL(fopen64)(path, mode);
}

LABRUN_WRAPPER ssize_t write(int fd, const void* bytes, std::size_t size) {
  if (state.preparing && (fd == STDOUT_FILENO || fd == STDERR_FILENO) && size != 0) {
    discard(Blame::parent, printed_early);
    return static_cast<ssize_t>(size);  // nobody reads a parent's pipe
  }
  if (state.must_be_silent)
    discard(Blame::imports, "a finaliser writes, at a moment that the collector picks");
  return LABRUN_REAL(write)(fd, bytes, size);
}

LABRUN_WRAPPER char* getcwd(char* buffer, std::size_t size) noexcept {
  if (state.preparing) discard(Blame::parent, "the working folder is read before the script");
  return LABRUN_REAL(getcwd)(buffer, size);
}

LABRUN_WRAPPER int open64(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = va_arg(rest, mode_t);  // like libc, whether or not it was given
  va_end(rest);
  if (state.preparing && path[0] != '/')
    discard(Blame::parent, "the working folder is read before the script");
  if (std::string_view(path).starts_with("/proc/")) note_use_of_account();
  return LABRUN_REAL(open64)(path, flags, mode);
}

LABRUN_WRAPPER int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const int result = LABRUN_REAL(clock_gettime)(clock, time);
  const bool counts_work = clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
  if (result == 0 && counts_work && state.attempt != 0 &&
      (clock == CLOCK_PROCESS_CPUTIME_ID ? getpid() : gettid()) == state.attempt) {
    constexpr long second = 1'000'000'000;
    const long nanoseconds = time->tv_nsec + state.inherited.saved_ns;
    *time = {time->tv_sec + nanoseconds / second, nanoseconds % second};
  }
  return result;
}

LABRUN_WRAPPER int getrusage(int who, rusage* usage) noexcept {
  note_use_of_account();
  return LABRUN_REAL(getrusage)(who, usage);
}

LABRUN_WRAPPER clock_t times(tms* usage) noexcept {
  note_use_of_account();
  return LABRUN_REAL(times)(usage);
}

}  // namespace labrun::warm

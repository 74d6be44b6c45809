// The wrapper for syscall(), by which libraries bypass libc's other functions. What it passes on still meets
// the guard.
#include <cstdarg>

#include "attempt.hpp"
#include "files.hpp"
#include "guard.hpp"
#include "libc.hpp"

namespace labrun::clock {
namespace {

bool is_in_libuv(const void* code) {
  Dl_info caller{};
  Dl_info owner{};
  if (dladdr(code, &caller) == 0) return false;
  void* library = dlopen(caller.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return false;
  const bool found = dladdr(dlsym(library, "uv_loop_init"), &owner) != 0;
  dlclose(library);
  return found && owner.dli_fbase == caller.dli_fbase;
}

}  // namespace

LABRUN_WRAPPER long syscall(long call, ...) noexcept {
  // Like libc, take six arguments however many were given.
  std::array<long, 6> given{};
  va_list rest;
  va_start(rest, call);
  for (long& argument : given) argument = va_arg(rest, long);
  va_end(rest);

  switch (call) {
    case SYS_clock_gettime:
      return clock_gettime(static_cast<clockid_t>(given[0]), as_pointer<timespec>(given[1]));
#ifdef SYS_open
    case SYS_open:
      return open_checked(AT_FDCWD, as_pointer<char>(given[0]), static_cast<int>(given[1]));
#endif
    case SYS_openat:
      return open_checked(static_cast<int>(given[0]), as_pointer<char>(given[1]), static_cast<int>(given[2]));
    case SYS_clone:
      if (!is_warm_parent()) give_up("starts a thread or a process");
      install_guard();  // once here, and not in each attempt, as it takes most of a millisecond
      return LABRUN_REAL(syscall)(call, given[0], given[1], given[2], given[3], given[4], permit(call));
    case SYS_io_uring_setup:
      // libuv's loop wants a ring only to batch its epoll_ctl calls, and makes them singly if it has none.
      if (is_in_libuv(__builtin_return_address(0))) return fail(ENOSYS);
      give_up("uses io_uring");
    default:
      return LABRUN_REAL(syscall)(call, given[0], given[1], given[2], given[3], given[4], given[5]);
  }
}

}  // namespace labrun::clock

// How the fast clock reaches past its own wrappers and guard.
#pragma once

#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "interpose.hpp"

namespace labrun::clock {

// The guard refuses some system calls unless they carry this value in an argument that the kernel ignores.
// It differs from call to call, so a value left behind in a register does not let another call through.
constexpr long permit(long call) {
  return 0x6c620000 + call;
}

inline int fail(int error) {
  errno = error;
  return -1;
}

using preload::as_pointer;

// A real poll. With no signal mask, the mask's size is ignored.
inline int kernel_poll(pollfd* fds, nfds_t count, time_t seconds = 0) {
  timespec timeout{seconds, 0};
  return static_cast<int>(LABRUN_REAL(syscall)(SYS_ppoll, fds, count, &timeout, nullptr, permit(SYS_ppoll)));
}

// Opens a file that exists, even for writing. Without O_CREAT, the mode is ignored.
inline int kernel_open(int folder, const char* path, int flags) {
  return static_cast<int>(LABRUN_REAL(syscall)(SYS_openat, folder, path, flags, permit(SYS_openat)));
}

// An fstatat that the seal lets through.
inline bool kernel_stat(int folder, const char* path, struct stat& status, int flags = 0) {
  return LABRUN_REAL(syscall)(SYS_newfstatat, folder, path, &status, flags, 0, permit(SYS_newfstatat)) == 0;
}

}  // namespace labrun::clock

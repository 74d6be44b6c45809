#include "files.hpp"

#include <linux/magic.h>
#include <sys/statfs.h>
#include <sys/sysmacros.h>

#include <cstdio>

#include "attempt.hpp"
#include "libc.hpp"

namespace labrun::clock {
namespace {

constexpr const char* reads_kernel_state = "reads the kernel's state in /proc or /sys";

// The kernel's files that runtimes read as they start, and that do not change with time.
constexpr std::string_view timeless[] = {
    "/proc/filesystems", "/proc/mounts",    "/proc/sys/vm/",
    "/proc/version",     "/sys/kernel/mm/", "/sys/devices/system/cpu/online",
};

bool is_timeless(const char* path) {
  return std::strstr(path, "..") == nullptr &&
         std::ranges::any_of(timeless, [&](auto start) { return std::string_view(path).starts_with(start); });
}

// Linux fixes these numbers: 3 is /dev/null, 5 zero, 8 random and 9 urandom.
bool is_memory_device(const struct stat& status, std::initializer_list<unsigned> minors) {
  return S_ISCHR(status.st_mode) && major(status.st_rdev) == 1 &&
         std::ranges::count(minors, minor(status.st_rdev)) != 0;
}

// Asked beforehand, because merely opening a FIFO or a device can disturb another process.
void check_before_opening(int folder, const char* path, int flags) {
  struct stat status{};
  const int saved_errno = errno;
  const bool exists = kernel_stat(folder, path, status);
  errno = saved_errno;

  if ((flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY) {
    // As in `echo >/dev/stderr`.
    const bool harmless =
        is_memory_device(status, {3}) || (is_output_pipe(status) && (flags & O_ACCMODE) == O_WRONLY);
    if (!harmless || (flags & O_EXCL) != 0) give_up("writes to the file system");
  } else if (exists && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) &&
             !is_memory_device(status, {3, 5, 8, 9})) {
    give_up("opens a device or a pipe");
  }
}

// Asked of the descriptor, so that links and relative paths make no difference.
bool shows_kernel_state(int fd) {
  struct statfs system{};
  if (fstatfs(fd, &system) != 0) give_up("opens a file on an unknown file system");
  switch (system.f_type) {
    case PROC_SUPER_MAGIC:
    case SYSFS_MAGIC:
    case CGROUP_SUPER_MAGIC:
    case CGROUP2_SUPER_MAGIC:
    case DEBUGFS_MAGIC:
    case TRACEFS_MAGIC:
      return true;
    default:
      return false;
  }
}

void check_after_opening(int fd, const char* path) {
  if (!is_warm_parent() && shows_kernel_state(fd) && !is_timeless(path)) give_up(reads_kernel_state);
}

// libc opens a stream's file by itself. If that is for writing, the guard stops it.
template <class Open>
FILE* open_stream(const char* path, Open open_it) {
  if (path == nullptr) return open_it();  // freopen, changing only the mode
  check_before_opening(AT_FDCWD, path, O_RDONLY);
  FILE* stream = open_it();
  if (stream != nullptr) check_after_opening(fileno(stream), path);
  return stream;
}

}  // namespace

bool is_output_pipe(const struct stat& status) {
  return S_ISFIFO(status.st_mode) &&
         std::ranges::any_of(std::array{STDOUT_FILENO, STDERR_FILENO}, [&](int fd) {
           struct stat output{};
           return kernel_stat(fd, "", output, AT_EMPTY_PATH) && output.st_dev == status.st_dev &&
                  output.st_ino == status.st_ino;
         });
}

int open_checked(int folder, const char* path, int flags) {
  check_before_opening(folder, path, flags);
  const int fd = kernel_open(folder, path, flags & ~O_CREAT);
  if (fd >= 0) check_after_opening(fd, path);
  return fd;
}

void check_open_descriptors() {
  if (preload::has_descriptor(shows_kernel_state)) give_up(reads_kernel_state);
}

// No file is ever created, so no form needs its mode.

LABRUN_WRAPPER int open(const char* path, int flags, ...) {
  return open_checked(AT_FDCWD, path, flags);
}

LABRUN_WRAPPER int openat(int folder, const char* path, int flags, ...) {
  return open_checked(folder, path, flags);
}

LABRUN_WRAPPER int __open_2(const char* path, int flags) {
  return open_checked(AT_FDCWD, path, flags);
}

LABRUN_WRAPPER int __openat_2(int folder, const char* path, int flags) {
  return open_checked(folder, path, flags);
}

LABRUN_WRAPPER FILE* fopen(const char* path, const char* mode) {
  return open_stream(path, [&] { return LABRUN_REAL(fopen)(path, mode); });
}

LABRUN_WRAPPER FILE* freopen(const char* path, const char* mode, FILE* stream) {
  return open_stream(path, [&] { return LABRUN_REAL(freopen)(path, mode, stream); });
}

// On a 64-bit system the large-file forms are the same functions.
LABRUN_WRAPPER int open64(const char*, int, ...) __attribute__((alias("open")));
LABRUN_WRAPPER int openat64(int, const char*, int, ...) __attribute__((alias("openat")));
LABRUN_WRAPPER int __open64_2(const char*, int) __attribute__((alias("__open_2")));
LABRUN_WRAPPER int __openat64_2(int, const char*, int) __attribute__((alias("__openat_2")));
LABRUN_WRAPPER FILE* fopen64(const char*, const char*) __attribute__((alias("fopen")));
LABRUN_WRAPPER FILE* freopen64(const char*, const char*, FILE*) __attribute__((alias("freopen")));

}  // namespace labrun::clock

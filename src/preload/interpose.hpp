// What the fast clock and the warm start both need in order to stand between a program and libc.
#pragma once

#include <dirent.h>
#include <dlfcn.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// Opens the definition of a function that replaces libc's. Nothing else is exported.
#define LABRUN_WRAPPER extern "C" __attribute__((visibility("default")))

// The definition that a wrapper hides, looked up once.
#define LABRUN_REAL(name)                                 \
  ([] {                                                   \
    static void* const address = dlsym(RTLD_NEXT, #name); \
    return reinterpret_cast<decltype(&::name)>(address);  \
  }())

// The fast clock's entry for a forked attempt, which is given its variables here and not by an exec.
LABRUN_WRAPPER void labrun_clock_begin(char** environment) __attribute__((weak));

namespace labrun::preload {

template <class Target>
Target* as_pointer(long argument) {
  return reinterpret_cast<Target*>(argument);  // NOLINT(performance-no-int-to-ptr): that is how it came
}

// Removes a variable and returns its entry, or null. In place, since main is given the same array.
inline char* take_variable(char** environment, const char* name) {
  const std::size_t length = std::strlen(name);
  for (char** at = environment; *at != nullptr; ++at) {
    char* entry = *at;
    if (std::strncmp(entry, name, length) != 0 || entry[length] != '=') continue;
    for (; *at != nullptr; ++at) at[0] = at[1];
    return entry;
  }
  return nullptr;
}

// Whether `test(folder's descriptor, name)` holds for an entry of a folder. If there is no such folder it
// does not, and if it cannot be listed it may.
template <class Test>
bool any_entry(const char* folder, Test test) {
  DIR* listing = opendir(folder);
  if (listing == nullptr) return errno != ENOENT;
  bool found = false;
  while (const dirent* entry = found ? nullptr : readdir(listing)) {
    const bool is_dots = std::strcmp(entry->d_name, ".") == 0 || std::strcmp(entry->d_name, "..") == 0;
    found = !is_dots && test(dirfd(listing), entry->d_name);
  }
  closedir(listing);
  return found;
}

template <class Test>
bool has_descriptor(Test test) {
  return any_entry("/proc/self/fd", [&](int listing, const char* name) {
    const int fd = static_cast<int>(std::strtol(name, nullptr, 10));
    return fd != listing && test(fd);
  });
}

// Calls `use(start, end, line)` for each line of the process's memory map. False if that cannot be read.
template <class Use>
bool each_mapping(Use use) {
  FILE* maps = LABRUN_REAL(fopen)("/proc/self/maps", "re");
  if (maps == nullptr) return false;
  for (char line[PATH_MAX]; std::fgets(line, sizeof line, maps) != nullptr;) {
    char* rest = nullptr;
    const long start = std::strtol(line, &rest, 16);
    use(start, std::strtol(rest + 1, nullptr, 16), line);
  }
  std::fclose(maps);
  return true;
}

}  // namespace labrun::preload

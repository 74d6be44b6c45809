// What Linux says about the machine and about labrun's descendants.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <vector>

#include "base/files.hpp"

namespace labrun {

// `root` holds the folders proc and sys.

// The cores that labrun may use, given its CPU affinity and its container's quota.
std::size_t usable_cores(const fs::path& root = "/");

// In bytes: the least of what the machine and labrun's container have left.
std::size_t available_memory(const fs::path& root = "/");

std::size_t descriptor_limit();

// Those of labrun's main thread, to which orphans are handed.
std::vector<pid_t> own_children();

// The threads of this process and of its descendants.
std::vector<pid_t> threads_below(pid_t process);

// For how long a thread has been ready to run and without a core. 0 if the kernel does not say.
std::chrono::nanoseconds time_queued(pid_t thread);

// The threads of this process and its descendants that are not asleep, counted up to `enough`.
std::size_t busy_threads(pid_t process, std::size_t enough);

}  // namespace labrun

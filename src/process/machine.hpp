// What Linux says about the machine and about labrun's descendants.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace labrun {

// The cores that labrun may use, given its CPU affinity and its container's quota.
std::size_t usable_cores();

// In bytes: the least of what the machine and labrun's container have left.
std::size_t available_memory();

std::size_t descriptor_limit();

std::vector<pid_t> children_of(pid_t process);

// The threads of this process and its descendants that are not asleep, counted up to `enough`.
std::size_t busy_threads(pid_t process, std::size_t enough);

}  // namespace labrun

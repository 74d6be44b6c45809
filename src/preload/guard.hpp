// The guard is a seccomp allow-list. Wrappers cannot see raw system calls, or those that libc makes for
// itself, so it is the kernel that stops a side effect or an unmodelled wait before it happens.
#pragma once

namespace labrun::clock {

// Lasts for the life of the process, across exec and fork. Gives up if the kernel will not have it.
void install_guard();

// Also refuses, from now on, the calls by which a timerfd could escape from the table of timers.
void guard_timer_descriptors();

// Also stops, from now on, the calls that can tell real time or what the scheduler did. See seal.hpp.
void guard_kernel_clocks();

// Makes a memory fault end the attempt with a reason, whatever handler the program has.
void report_faults();

// Makes a refused call end the attempt with a reason. Without this the process dies by SIGSYS.
void report_refused_calls();

}  // namespace labrun::clock

#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace labrun {

// Everything that a child process is started with. It inherits nothing else: stdin is at end of file, and
// stdout and stderr share one pipe.
struct Command {
  std::vector<std::string> argv;  // argv[0] is a path; it is not looked up
  std::vector<std::string> environment;
  fs::path folder;
  double timeout = 30;  // seconds
  std::size_t output_limit = 64 * mebibyte;
};

// How a child ended. Whatever it started has been killed by then.
struct Outcome {
  enum class End { exited, signalled, timed_out, too_much_output, not_started };

  End end = End::exited;
  int code = 0;  // the exit status, the signal, or the errno
  double seconds = 0;
  bool left_processes = false;
  bool was_suspended = false;    // by Ctrl-Z, so its timings mean nothing
  bool timers_ran_late = false;  // labrun's own; watched only while a command runs alone

  bool succeeded() const { return end == End::exited && code == 0; }
};

// What happened, as a phrase: "exited with status 3", "was killed by SIGSEGV".
std::string describe(const Outcome& outcome, const Command& command);

}  // namespace labrun

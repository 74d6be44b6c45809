#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace labrun {

// Everything that a child process is started with. It inherits nothing else.
struct Command {
  std::vector<std::string> argv;  // argv[0] is a path; it is not looked up
  std::vector<std::string> environment;
  fs::path folder;
  double timeout = 30;  // seconds
  std::size_t output_limit = 64 * mebibyte;
  fs::path input = "/dev/null";
  bool splits_errors = false;  // stderr goes to Outcome::errors, and not into the pipe of stdout
  std::optional<unsigned> umask;

  // A text in its environment that no other child has. It tells whose a daemon is.
  std::string mark;
};

// How a child ended. Whatever it started has been killed by then.
struct Outcome {
  enum class End { exited, signalled, timed_out, too_much_output, not_started };

  End end = End::not_started;
  int code = 0;  // the exit status, the signal, or the errno
  double seconds = 0;
  std::string errors;
  bool left_processes = false;

  // What labrun measured of the machine's part in it.
  double held_back = 0;        // seconds for which it was ready to go on, and could not
  bool had_company = false;    // other children ran beside it
  bool outnumbered = false;    // and there were more of them than cores
  bool was_suspended = false;  // by Ctrl-Z, so its timings mean nothing
  bool ended_unseen = false;   // it counts as timed out, but had ended by the time that labrun could look

  bool succeeded() const { return end == End::exited && code == 0; }
};

// What happened, as a phrase: "exited with status 3", "was killed by SIGSEGV".
std::string describe(const Outcome& outcome, const Command& command);

}  // namespace labrun

#include "process/command.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "base/environment.hpp"
#include "base/signals.hpp"

namespace labrun {
namespace {

std::string why_not_started(int error, const std::string& program) {
  if (error == ENOEXEC) return "it is not a program, and does not begin with #! (is there a BOM before it?)";
  if (error == ENOENT && is_executable(program)) {
    return "the interpreter on its #! line does not exist (does the line end in CRLF?)";
  }
  return std::strerror(error);
}

}  // namespace

std::string describe(const Outcome& outcome, const Command& command) {
  switch (outcome.end) {
    case Outcome::End::exited:
      return fmt::format("exited with status {}", outcome.code);
    case Outcome::End::signalled:
      return "was killed by " + signal_name(outcome.code);
    case Outcome::End::timed_out:
      return fmt::format("was still running after {:g} s", command.timeout);
    case Outcome::End::too_much_output:
      return fmt::format("printed too much output: the limit is {} MiB", command.output_limit / mebibyte);
    case Outcome::End::not_started:
      break;
  }
  return fmt::format("cannot start {}: {}", command.argv[0], why_not_started(outcome.code, command.argv[0]));
}

}  // namespace labrun

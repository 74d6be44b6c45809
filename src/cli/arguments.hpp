#pragma once

#include <string>
#include <vector>

#include "cli/grammar.hpp"

namespace labrun {

struct Request {
  const CommandSpec* command = nullptr;  // null if `answer` is all that was asked for
  Options options;
  std::string answer;  // the help, or the version
};

// Takes the arguments after the program's name. Throws on misuse.
Request parse_arguments(std::vector<std::string> arguments);

}  // namespace labrun

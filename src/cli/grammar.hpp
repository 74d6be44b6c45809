// The command line as data: the parser, the help and the dispatch all come from this one table.
#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "cli/commands.hpp"

namespace labrun {

struct Flag {
  std::string_view names;        // "-j,--jobs"
  std::string_view placeholder;  // for its value; empty for a switch. "a|b" lists the only choices
  std::string_view help;
  std::variant<bool Options::*, int Options::*, std::string Options::*, std::vector<std::string> Options::*>
      target;
  int least = 0;  // for a number
};

struct Operands {
  std::string_view placeholder;
  std::string_view help;
  int least = 0;
  int most = 0;  // -1 for any number
};

struct Example {
  std::string_view command;
  std::string_view effect;
};

struct CommandSpec {
  std::string_view name;  // "runtimes install" is below "runtimes", and comes after it
  std::string_view summary;
  int (*run)(const Options&, Console&);
  Operands operands;
  std::vector<const Flag*> flags;
  std::vector<Example> examples;
};

std::span<const CommandSpec> all_commands();

// Null if there is none.
const CommandSpec* find_command(std::string_view name);

// What is said of labrun as a whole, above and below the list of commands.
extern const std::string_view program_summary;
extern const std::string_view program_notes;

}  // namespace labrun

#pragma once

#include <string>
#include <vector>

namespace labrun {

// The command line, as typed. A string is empty where its flag is absent.
struct Options {
  std::vector<std::string> operands;
  std::vector<std::string> command_names;  // to suggest for an unknown selector, if no command was typed

  std::string lab;
  std::vector<std::string> runtimes;
  std::vector<std::string> on;
  int jobs = 0;
  std::string clock;
  std::string color = "auto";

  std::string json;
  std::string junit;
  std::string shard;
  std::string title;
  std::string package;
  std::string format = "text";
  int count = 20;
  bool raw = false;
  bool explain = false;
  bool failed = false;
  bool fail_fast = false;
  bool review = false;
  bool prune = false;
  bool check = false;
  bool fast = false;
  bool allow_missing = false;
  bool quiet = false;
  bool show_command = false;
  bool settle = false;
  bool upgrade = false;
  bool overview = false;
  bool git_bisect = false;
};

}  // namespace labrun

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/regex.hpp"
#include "runtime/family.hpp"
#include "runtime/version.hpp"

namespace labrun {

// A way to run probes, as the lab declares it. Whether this machine has it is for a Finder to say.
struct Runtime {
  std::string name;
  std::string place;  // in lab.json; empty for the built-in ones

  const Family* family = nullptr;  // null for a bare command
  std::optional<Version> version;  // any of the family will do if there is none
  fs::path path;
  std::vector<std::string> packages;  // `name` or `name==version`

  std::vector<std::string> command;
  std::vector<std::string> prepare;
  std::vector<Regex> files;  // none: every executable file that no other runtime takes

  bool obeys_first_line = false;  // a script that has a #! line runs on the program named there

  bool is_installable() const { return version && path.empty(); }
  bool has_version() const { return family != nullptr; }
};

// This version of the family, or else whichever is on PATH.
Runtime runtime_of(const Family& family, std::optional<Version> version);

// For a lab that declares none.
std::vector<Runtime> built_in_runtimes();

}  // namespace labrun

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/regex.hpp"
#include "lab/json_node.hpp"
#include "runtime/version.hpp"

namespace labrun {

// A way to run probes, as the lab declares it. Whether this machine has it is an Installation's business.
struct Runtime {
  std::string name;
  std::string place;  // in lab.json; empty for the built-in ones

  bool is_python = false;
  std::optional<Version> python;  // any Python will do if there is none
  fs::path path;
  std::vector<std::string> packages;  // `name` or `name==version`

  std::vector<std::string> command;
  std::vector<std::string> prepare;
  std::vector<Regex> files;  // none: every executable file that no other runtime takes

  bool is_installable() const { return python && path.empty(); }
};

std::vector<Runtime> read_runtimes(const JsonNode& object);
std::vector<std::string> runtime_keys();

// For a lab that declares none.
std::vector<Runtime> built_in_runtimes();

// A Python of this version, or else the `python3` on PATH.
Runtime python_runtime(std::optional<Version> version);

}  // namespace labrun

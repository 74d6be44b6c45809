#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "lab/json_node.hpp"
#include "normal/normaliser.hpp"
#include "runtime/version.hpp"

namespace labrun {

enum class ClockKind { real, fast };

// How one probe is run and normalised. docs/lab-json.md describes each field.
struct Settings {
  const JsonNode* runtimes = nullptr;  // nodes, because they are checked against the probe later
  const JsonNode* cases = nullptr;
  std::optional<Version> since;
  double timeout = 30;
  std::size_t output_limit = 64 * mebibyte;
  std::vector<int> exit = {0};
  std::vector<fs::path> copy;
  std::vector<std::string> args;
  std::map<std::string, std::string> env;
  std::vector<std::string> pass_env;
  Rules rules;
  bool serial = false;
  ClockKind clock = ClockKind::real;
};

// Lays an object of lab.json over the settings: `env` and `masks` merge by name, and every other key
// replaces. Throws at the first fault. The node must outlive the settings.
void apply_settings(const JsonNode& object, const fs::path& lab_root, Settings& settings);

std::vector<std::string> setting_names();

// Shared with the other parts of lab.json.
Version read_version(const JsonNode& node);
Regex read_glob(const JsonNode& node, std::string_view glob);

// A runtime's or a case's name becomes part of a file's, so it must not be able to lead anywhere else.
void check_name(const JsonNode& member);

}  // namespace labrun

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
enum class Streams { merged, only_stdout, separate };

// How one probe is run and normalised. docs/lab-json.md describes each field.
struct Settings {
  const JsonNode* runtimes = nullptr;  // nodes, because they are checked against the probe later
  const JsonNode* cases = nullptr;
  std::optional<Version> since;
  std::optional<Version> until;
  std::string skip;  // this and the next are reasons, and are empty unless set
  std::string xfail;
  std::optional<Regex> skip_when;

  double timeout = 30;
  std::size_t output_limit = 64 * mebibyte;
  std::vector<int> exit = {0};  // a signal is its number, negated
  std::vector<fs::path> copy;
  bool copies_folder = false;  // "workdir": "folder"
  fs::path input;
  std::vector<std::string> args;
  std::map<std::string, std::string> env;
  std::vector<std::string> pass_env;
  bool build_fails = false;
  bool whole_lines = false;
  bool serial = false;
  ClockKind clock = ClockKind::real;
  bool starts_warm = false;

  Streams streams = Streams::merged;
  std::vector<Regex> capture;
  Rules rules;
  MaskSet chosen_masks = 0;  // those that a setting has switched on or off

  std::vector<const JsonNode*> needs_version;  // the settings that mean nothing on a runtime without one
  const JsonNode* needs_build = nullptr;
  std::vector<const JsonNode*> names_files;  // the paths of `copy` and `stdin`, which `prepare` may yet make
};

// A value of `exit` as lab.json has it: 3, "SIGABRT", or [0, 3].
std::string exit_setting(const std::vector<int>& exits);

// Lays an object of lab.json over the settings: `env` and `masks` merge by name, and every other key
// replaces. Throws at the first fault. The node must outlive the settings.
void apply_settings(const JsonNode& object, Settings& settings);

std::vector<std::string> setting_names();

// Switches on these masks, except those about which a setting has spoken.
void add_default_masks(const std::vector<std::string_view>& masks, Settings& settings);

// Shared with the other parts of lab.json.
Version read_version(const JsonNode& node);
void read_variables(const JsonNode& object, std::map<std::string, std::string>& variables);
Regex read_glob(const JsonNode& node, std::string_view glob);

// A runtime's or a case's name becomes part of a file's, so it must not be able to lead anywhere else.
void check_name(const JsonNode& member);

}  // namespace labrun

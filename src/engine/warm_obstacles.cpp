#include "engine/warm_obstacles.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

// Any other may run something else than the script, or keep a record that begins with the interpreter's
// start.
bool are_plain_flags(std::span<const std::string> flags) {
  static const Regex plain(
      R"(^(\n-[bBEIOPqRsSu]+|\n-W\n?[^\n]+|\n-X\n?(dev|utf8|faulthandler|warn_default_encoding|no_debug_ranges|)"
      R"(int_max_str_digits|frozen_modules|cpu_count|gil|context_aware_warnings|thread_inherit_context)(=\w+)?)*\z)");
  std::string all;
  for (const auto& flag : flags) all.append("\n").append(flag);
  return plain.found_in(all);
}

std::optional<std::string> obstacle_in(const std::string& name, const std::string& value) {
  constexpr auto recorders = std::to_array<std::string_view>(
      {"PYTHONINSPECT", "PYTHONTRACEMALLOC", "PYTHONPERFSUPPORT", "PYTHON_PERF_JIT_SUPPORT",
       "PYTHONMALLOCSTATS", "PYTHON_PRESITE", "LD_AUDIT"});
  constexpr auto paths =
      std::to_array<std::string_view>({"PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX",
                                       "LD_LIBRARY_PATH", "OPENSSL_CONF", "LOCPATH"});
  if (value.empty()) return std::nullopt;
  if (has(recorders, name)) return name + " is set";
  if (!has(paths, name)) return std::nullopt;
  const std::string ended = value + ":";  // so that an empty last entry counts
  for (const auto entry : split(ended, ':')) {
    if (!entry.starts_with('/')) return name + " depends on the working folder";
    if (name != "PYTHONPATH") continue;
    std::error_code ignored;
    if (fs::is_regular_file(entry, ignored)) return "PYTHONPATH names an archive";
    for (const char* hook : {"sitecustomize.py", "sitecustomize.pyc", "sitecustomize", "usercustomize.py"}) {
      if (fs::exists(fs::path(entry) / hook, ignored))
        return fmt::format("{} runs whenever Python starts", hook);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> obstacle_to_forking(const std::vector<std::string>& argv, const fs::path& script,
                                               const Variables& variables) {
  const auto place = std::ranges::find(argv, script.native());
  if (!fs::path(argv.front()).filename().native().starts_with("python") || place == argv.begin() ||
      place == argv.end() || is_script(argv.front())) {
    return "only a script that is given straight to Python can start warm";
  }
  if (!are_plain_flags({argv.begin() + 1, place})) return "Python has a flag that needs a plain start";
  for (const auto& [name, value] : variables) {
    if (auto obstacle = obstacle_in(name, value)) return obstacle;
  }
  return std::nullopt;
}

}  // namespace labrun

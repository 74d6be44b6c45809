#include "lab/adoption.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/environment.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "lab/discovery.hpp"

namespace labrun {
namespace {

// Empty if the folder may hold scripts of the user's own.
std::string_view why_skip_folder(const fs::path& folder) {
  static const Regex not_own(R"(^(vendor|third_party|build|dist|target)$)");
  if (fs::is_symlink(folder)) return "a link to a folder";
  if (::access(folder.c_str(), R_OK | X_OK) != 0) return "cannot be read";
  if (const auto kind = generated_folder(folder)) return *kind;
  if (fs::exists(fs::symlink_status(folder / "lab.json"))) return "a lab of its own";
  if (fs::exists(fs::symlink_status(folder / "__init__.py"))) return "a package";
  return not_own.found_in(folder.filename().native()) ? "dependencies or build output" : "";
}

// Only a guess, and so no substitute for reading the list. It spares whoever types `labrun init && labrun`
// the worst.
bool sounds_dangerous(std::string_view path) {
  static const Regex verbs(
      "(?i)(^|[^a-z])(deploy(ment)?|release|publish|push|upload|sync|(un)?install|setup|bootstrap|provision|"
      "configure|build|migrat(e|ions?)|upgrade|update|backup|restore|reset|clean(up)?|delete|remove|rm|drop|"
      "destroy|purge|wipe|kill|(re)?start|stop|reboot|entrypoint|manage)([^a-z]|$)");
  return verbs.found_in(path);
}

// With its final slash; empty for the top.
std::string common_folder(const std::vector<std::string>& sorted_paths) {
  if (sorted_paths.empty()) return "";
  const std::string& first = sorted_paths.front();
  const std::string shared(first.begin(), std::ranges::mismatch(first, sorted_paths.back()).in1);
  return shared.substr(0, shared.rfind('/') + 1);
}

// A folder that is there already holds somebody's files, which a bless could replace or prune.
std::string unused_name(const fs::path& folder) {
  std::string name = "expected";
  for (int n = 2; fs::exists(fs::symlink_status(folder / name)); ++n) name = fmt::format("expected-{}", n);
  return name;
}

}  // namespace

Adoption survey_folder(const fs::path& folder) {
  std::map<std::string, std::string_view> left_out;
  const auto files = walk_files(folder, [&](const std::string& path, bool is_folder) {
    if (is_helper_name(name_in(path))) return false;
    const std::string_view reason = is_folder ? why_skip_folder(folder / path) : "";
    if (!reason.empty()) left_out[path] = reason;
    return reason.empty();
  });

  Adoption adoption;
  const auto runtimes = built_in_runtimes();
  std::set<std::string_view> ids;
  for (const auto& file : files) {
    const auto takers = runtimes_taking(runtimes, folder, file);
    if (takers.empty()) continue;
    if (takers.front()->files.empty() && !is_script(folder / file)) {
      left_out[file] = "executable, but not a script";
    } else if (sounds_dangerous(file)) {
      left_out[file] = "its name suggests that it changes things";
    } else if (!is_valid_id(without_extension(file))) {
      left_out[file] = "its name cannot be a probe's";
    } else if (!ids.insert(without_extension(file)).second) {
      left_out[file] = "another script has the same id";
    } else {
      adoption.scripts.push_back(file);
    }
  }

  const std::string prefix = common_folder(adoption.scripts);
  adoption.probes_dir = prefix.empty() ? "." : prefix.substr(0, prefix.size() - 1);
  adoption.expected_dir = unused_name(folder);
  for (const auto& [path, reason] : left_out) {
    if (path.starts_with(prefix))
      adoption.excluded[Regex::quote_for_glob(path.substr(prefix.size()))] = reason;
  }
  return adoption;
}

std::string adoption_settings(const Adoption& adoption, std::string_view frame) {
  std::string exclude;
  for (const auto& [glob, reason] : adoption.excluded) {
    exclude += fmt::format("    {},  // {}\n", json_string(glob), reason);
  }
  std::string text = replace_all(frame, "@EXPECTED_DIR@", json_string(adoption.expected_dir));
  text = replace_all(text, "@PROBES_DIR@", json_string(adoption.probes_dir));
  return replace_all(text, "@EXCLUDE@\n", exclude);
}

}  // namespace labrun

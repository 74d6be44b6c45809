#include "lab/adoption.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/environment.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "lab/chores.hpp"
#include "lab/discovery.hpp"

namespace labrun {
namespace {

// Some collections of scripts have an __init__.py in each folder, only so that a test runner finds them.
bool is_a_package(const fs::path& folder) {
  static const Regex runs_as_script(R"((?m)^if __name__ == ["']__main__["'])");
  if (!fs::exists(fs::symlink_status(folder / "__init__.py"))) return false;
  std::ptrdiff_t majority = 0;
  for (const auto& file : list_folder(folder)) {
    if (file.extension() == ".py" && !is_helper_name(file.filename().native()))
      majority += runs_as_script.found_in(read_file_or_empty(file)) ? 1 : -1;
  }
  return majority <= 0 || !trim(read_file_or_empty(folder / "__init__.py")).empty();
}

// Empty if the folder may hold scripts of the user's own.
std::string_view why_skip_folder(const fs::path& folder) {
  static const Regex not_own(R"(^(vendor|third_party|build|dist|target)$)");
  if (fs::is_symlink(folder)) return "a link to a folder";
  if (::access(folder.c_str(), R_OK | X_OK) != 0) return "cannot be read";
  if (const auto kind = generated_folder(folder)) return *kind;
  if (fs::exists(fs::symlink_status(folder / "lab.json"))) return "a lab of its own";
  if (is_a_package(folder)) return "a package";
  return not_own.found_in(folder.filename().native()) ? "dependencies or build output" : "";
}

// With its final slash; empty for the top.
std::string common_folder(const std::vector<std::string>& sorted_paths) {
  if (sorted_paths.empty()) return "";
  const std::string& first = sorted_paths.front();
  const std::string shared(first.begin(), std::ranges::mismatch(first, sorted_paths.back()).in1);
  return shared.substr(0, shared.rfind('/') + 1);
}

std::string as_folder(const std::string& prefix) {
  return prefix.empty() ? "." : prefix.substr(0, prefix.size() - 1);
}

// A folder that is there already holds somebody's files, which a bless could replace or prune.
std::string unused_name(const fs::path& folder) {
  std::string name = "expected";
  for (int n = 2; fs::exists(fs::symlink_status(folder / name)); ++n) name = fmt::format("expected-{}", n);
  return name;
}

using Naming = std::pair<std::string, std::string>;  // expected_dir, with its final slash, and expected_name

// Each way of naming goldens that fits some files, with those files.
std::map<Naming, std::vector<std::string>> namings_of(const std::vector<std::string>& files,
                                                      const Adoption& adoption, std::size_t prefix_size) {
  std::map<std::string_view, std::string_view> stems;
  for (const auto& script : adoption.scripts) {
    const std::string_view file = std::string_view(script).substr(prefix_size);
    stems.insert({{without_extension(file), "{id}"}, {file, "{file}"}});
  }
  std::map<Naming, std::vector<std::string>> namings;
  for (const auto& file : files) {
    const std::string_view stem = without_extension(file);
    const std::string suffix = file.substr(stem.size());
    if (!has(std::array{".exp", ".out", ".expected"}, suffix) || has(adoption.scripts, file)) continue;
    for (std::size_t start = 0; start < stem.size();
         start = std::min(stem.find('/', start), stem.size()) + 1) {
      const auto found = stems.find(stem.substr(start));
      if (found == stems.end()) continue;
      namings[{file.substr(0, start), std::string(found->second) + suffix}].push_back(file);
      break;
    }
  }
  return namings;
}

// A stray .out file is more likely a program, or something that a script wrote, and a bless would replace it.
void adopt_goldens(const fs::path& folder, const std::vector<std::string>& files, std::size_t prefix_size,
                   Adoption& adoption) {
  for (auto& [naming, goldens] : namings_of(files, adoption, prefix_size)) {
    std::erase_if(goldens, [&](const std::string& file) {
      return is_script(folder / file) || contains(read_file_or_empty(folder / file), {"\0", 1});
    });
    if (naming.second.ends_with(".out") && 2 * goldens.size() < adoption.scripts.size()) continue;
    if (goldens.size() > adoption.goldens.size()) {
      adoption.goldens.swap(goldens);
      adoption.expected_dir = as_folder(naming.first);
      adoption.expected_name = naming.second;
    }
    adoption.other_goldens.insert(adoption.other_goldens.end(), goldens.begin(), goldens.end());
  }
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
    } else if (is_a_chore(file, read_file_or_empty(folder / file))) {
      left_out[file] = "it looks like a chore that changes things";
    } else if (!is_valid_id(without_extension(file))) {
      left_out[file] = "its name cannot be a probe's";
    } else if (!ids.insert(without_extension(file)).second) {
      left_out[file] = "another script has the same id";
    } else {
      adoption.scripts.push_back(file);
    }
  }

  const std::string prefix = common_folder(adoption.scripts);
  adoption.probes_dir = as_folder(prefix);
  adoption.expected_dir = unused_name(folder);
  adopt_goldens(folder, files, prefix.size(), adoption);
  for (const auto& golden : adoption.goldens) left_out.erase(golden);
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
  std::string settings = fmt::format("  \"probes_dir\": {},\n  \"expected_dir\": {},\n",
                                     json_string(adoption.probes_dir), json_string(adoption.expected_dir));
  if (!adoption.expected_name.empty())
    settings += fmt::format("  \"expected_name\": {},\n", json_string(adoption.expected_name));
  return replace_all(replace_all(frame, "@SETTINGS@\n", settings), "@EXCLUDE@\n", exclude);
}

}  // namespace labrun

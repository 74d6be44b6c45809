#include "lab/discovery.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "lab/settings_table.hpp"
#include "lab/snippets.hpp"

namespace labrun {
namespace {

bool any_matches(const std::vector<Regex>& globs, std::string_view path) {
  return std::ranges::any_of(globs, [&](const Regex& glob) { return glob.found_in(path); });
}

std::vector<std::string> candidate_files(const Lab& lab) {
  const std::vector<Regex> excluded = excluded_globs(lab);
  const std::string from_root = lab.probes_dir == lab.root ? "" : lab.relative(lab.probes_dir) + "/";
  const std::string goldens = lab.expected_dir.lexically_relative(lab.probes_dir);
  const bool beside_goldens = is_inside(lab.probes_dir, lab.expected_dir);
  return walk_files(lab.probes_dir, [&](const std::string& path, bool is_folder) {
    const std::string_view name = name_in(path);
    if (is_helper_name(name)) return false;
    if (path == goldens || (from_root.empty() && path == "lab.json")) return false;
    if (beside_goldens && !is_folder && name.ends_with(lab.golden_suffix())) return false;
    // People write these from the lab's folder as often as from that of the probes.
    const std::string shown = is_folder ? path + "/" : path;
    return excluded.empty() || !(any_matches(excluded, path) || any_matches(excluded, shown) ||
                                 any_matches(excluded, from_root + path));
  });
}

const Runtime* read_primary(const Lab& lab) {
  const JsonNode* node = lab.json->find("primary");
  if (node == nullptr) return nullptr;
  if (const Runtime* primary = lab.find_runtime(node->string())) return primary;
  node->reject(fmt::format("unknown runtime \"{}\"{}", node->string(),
                           suggest_or_list(node->string(), lab.runtime_names())));
}

void refuse_twins(const Lab& lab) {
  const auto twin = std::ranges::adjacent_find(lab.probes, {}, &Probe::id);
  if (twin == lab.probes.end()) return;
  fail("{} and {} both have the id \"{}\"; rename one", lab.relative(lab.path_of(twin[0])),
       lab.relative(lab.path_of(twin[1])), twin->id);
}

}  // namespace

std::vector<const Runtime*> runtimes_taking(const std::vector<Runtime>& runtimes, const fs::path& folder,
                                            const std::string& file) {
  // No glob matches bytes that are not UTF-8, and such a probe is to be refused, not passed over.
  const std::string name = printable(file);
  std::vector<const Runtime*> takers;
  for (const auto& runtime : runtimes) {
    if (runtime.files.empty() ? takers.empty() && is_executable(folder / file)
                              : any_matches(runtime.files, name)) {
      takers.push_back(&runtime);
    }
  }
  return takers;
}

bool is_helper_name(std::string_view name) {
  return name.starts_with('_') || name.starts_with('.') || name.ends_with('~');
}

bool is_valid_id(std::string_view id) {
  return id.find_first_of("@\t\n") == std::string_view::npos && printable(id) == id;
}

void discover_probes(Lab& lab) {
  const Runtime* const primary = read_primary(lab);
  SettingsTable table(lab);
  std::vector<Probe> found = find_snippets(lab);
  for (auto& file : candidate_files(lab)) {
    const std::string id(without_extension(file));
    found.push_back({id, id, std::move(file)});
  }
  for (auto& probe : found) {
    if (!probe.snippet) probe.runtimes = runtimes_taking(lab.runtimes, lab.probes_dir, probe.file);
    if (probe.runtimes.empty()) {
      lab.untaken.push_back(std::move(probe.file));
      continue;
    }
    if (!is_valid_id(probe.id)) {
      fail("{}: a probe's name must be UTF-8, with no @ and no control character",
           lab.relative(lab.path_of(probe)));
    }
    for (auto& one : table.settle(probe)) {
      one.primary = has(one.runtimes, primary) ? primary : one.runtimes.front();
      lab.probes.push_back(std::move(one));
    }
  }
  std::ranges::stable_sort(lab.probes, {}, &Probe::id);
  refuse_twins(lab);
  table.reject_unused();
}

std::vector<Regex> excluded_globs(const Lab& lab) {
  std::vector<Regex> excluded;
  if (const JsonNode* exclude = lab.json->find("exclude")) {
    for (const auto& glob : exclude->list()) excluded.push_back(read_glob(glob, glob.string()));
  }
  return excluded;
}

}  // namespace labrun

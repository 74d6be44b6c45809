#include "lab/discovery.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <unordered_map>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "golden/goldens.hpp"

namespace labrun {
namespace {

bool any_matches(const std::vector<Regex>& globs, std::string_view path) {
  return std::ranges::any_of(globs, [&](const Regex& glob) { return glob.found_in(path); });
}

bool is_outdated_bytecode(const fs::path& bytecode) {
  const std::string name = bytecode.filename();
  const fs::path source = bytecode.parent_path().parent_path() / (name.substr(0, name.find('.')) + ".py");
  struct stat compiled{};
  struct stat saved{};
  const std::string content = read_file_or_empty(bytecode);
  if (content.size() < 16 || ::stat(bytecode.c_str(), &compiled) != 0 ||
      ::stat(source.c_str(), &saved) != 0) {
    return false;
  }
  std::uint32_t stamp = 0;  // PEP 552: the third word is the source's time of saving
  std::memcpy(&stamp, content.data() + 8, sizeof stamp);
  return stamp == static_cast<std::uint32_t>(saved.st_mtime) &&
         std::pair(saved.st_ctim.tv_sec, saved.st_ctim.tv_nsec) >=
             std::pair(compiled.st_mtim.tv_sec, compiled.st_mtim.tv_nsec);
}

std::vector<std::string> candidate_files(Lab& lab) {
  std::vector<Regex> excluded;
  if (const JsonNode* exclude = lab.json->find("exclude")) {
    for (const auto& glob : exclude->list()) excluded.push_back(read_glob(glob, glob.string()));
  }
  const std::string from_root = lab.probes_dir == lab.root ? "" : lab.relative(lab.probes_dir) + "/";
  const std::string goldens = lab.expected_dir.lexically_relative(lab.probes_dir);
  const bool beside_goldens = is_inside(lab.probes_dir, lab.expected_dir);
  return walk_files(lab.probes_dir, [&](const std::string& path, bool is_folder) {
    const std::string_view name = name_in(path);
    if (name == "__pycache__" &&
        std::ranges::any_of(list_folder(lab.probes_dir / path), is_outdated_bytecode)) {
      lab.has_outdated_bytecode = true;
    }
    if (is_helper_name(name)) return false;
    if (path == goldens || (from_root.empty() && path == "lab.json")) return false;
    if (beside_goldens && name.ends_with(".txt")) return false;
    // People write these from the lab's folder as often as from that of the probes.
    const std::string shown = is_folder ? path + "/" : path;
    return excluded.empty() || !(any_matches(excluded, path) || any_matches(excluded, shown) ||
                                 any_matches(excluded, from_root + path));
  });
}

// The entries of "probes", and the settings that each combination of them gives.
class SettingsTable {
 public:
  explicit SettingsTable(const Lab& lab) : lab_(lab) {
    if (const JsonNode* defaults = lab.json->find("defaults")) {
      apply_settings(*defaults, lab.root, defaults_);
      validate(*defaults);
    }
    const JsonNode* entries = lab.json->find("probes");
    if (entries == nullptr) return;
    for (const auto& entry : entries->members()) {
      validate(entry);
      unused_.insert(&entry);
      by_id_.emplace(entry.key(), &entry);
      if (Regex::is_glob(entry.key())) globs_.emplace_back(read_glob(entry, entry.key()), &entry);
    }
  }

  using Layers = std::vector<const JsonNode*>;

  // In the order of the file, which is that of their addresses.
  Layers entries_for(const std::string& id) {
    std::set<const JsonNode*> found;
    if (const auto exact = by_id_.find(id); exact != by_id_.end()) found.insert(exact->second);
    for (const auto& [glob, entry] : globs_) {
      if (glob.found_in(id)) found.insert(entry);
    }
    for (const auto* entry : found) unused_.erase(entry);
    return {found.begin(), found.end()};
  }

  std::shared_ptr<const Settings> combine(const Layers& layers) {
    auto& combined = combined_[layers];
    if (combined) return combined;
    Settings settings = defaults_;
    for (const auto* layer : layers) apply_settings(*layer, lab_.root, settings);
    return combined = std::make_shared<const Settings>(std::move(settings));
  }

  void reject_unused() const {
    if (unused_.empty()) return;
    const JsonNode& entry = **unused_.begin();
    entry.reject(
        fmt::format("\"{}\" matches no probe{}", entry.key(), did_you_mean(entry.key(), lab_.probe_ids())));
  }

 private:
  // Also finds faults in settings that a later entry overrides.
  void validate(const JsonNode& object) const {
    Settings settings;
    apply_settings(object, lab_.root, settings);
    if (settings.cases != nullptr) {
      for (const auto& one : settings.cases->members()) validate(one);
    }
    if (settings.runtimes == nullptr) return;
    for (const auto& name : settings.runtimes->list()) {
      if (lab_.find_runtime(name.string()) != nullptr) continue;
      name.reject(fmt::format("unknown runtime \"{}\"{}", name.string(),
                              suggest_or_list(name.string(), lab_.runtime_names())));
    }
  }

  const Lab& lab_;
  Settings defaults_;
  std::unordered_map<std::string, const JsonNode*> by_id_;
  std::vector<std::pair<Regex, const JsonNode*>> globs_;
  std::set<const JsonNode*> unused_;
  std::map<Layers, std::shared_ptr<const Settings>> combined_;
};

void add_probe(Lab& lab, Probe probe, const Runtime* primary) {
  if (const JsonNode* limit = probe.settings->runtimes) {
    const auto names = limit->strings();
    std::erase_if(probe.runtimes, [&](const Runtime* runtime) { return !has(names, runtime->name); });
    if (probe.runtimes.empty()) {
      limit->reject(
          fmt::format("none of these takes {}; see their \"files\"", lab.relative(lab.path_of(probe))));
    }
  }
  probe.primary = has(probe.runtimes, primary) ? primary : probe.runtimes.front();
  lab.probes.push_back(std::move(probe));
}

const Runtime* read_primary(const Lab& lab) {
  const JsonNode* node = lab.json->find("primary");
  if (node == nullptr) return nullptr;
  if (const Runtime* primary = lab.find_runtime(node->string())) return primary;
  node->reject(fmt::format("unknown runtime \"{}\"{}", node->string(),
                           suggest_or_list(node->string(), lab.runtime_names())));
}

void check_ids(const Lab& lab) {
  const auto twin = std::ranges::adjacent_find(lab.probes, {}, &Probe::id);
  if (twin != lab.probes.end()) {
    fail("{} and {} both have the id \"{}\"; rename one", lab.relative(lab.path_of(twin[0])),
         lab.relative(lab.path_of(twin[1])), twin->id);
  }
  if (lab.untaken.empty()) return;
  std::set<std::string_view> taken;
  for (const auto& probe : lab.probes) taken.insert({probe.id, probe.file_id});
  std::map<std::string, std::string> golden_of;
  for (const auto& golden : list_goldens(lab)) golden_of.emplace(golden.id, golden.file);
  for (const auto& file : lab.untaken) {
    const std::string id(without_extension(file));
    auto golden = golden_of.find(id);
    if (golden == golden_of.end()) golden = golden_of.lower_bound(id + "+");
    if (taken.contains(id) || golden == golden_of.end()) continue;
    if (golden->first != id && !golden->first.starts_with(id + "+")) continue;
    fail(
        "{} has a golden, {}, but no runtime takes it; declare one whose \"files\" match it, or make it "
        "executable "
        "in a lab that declares none",
        lab.relative(lab.probes_dir / file), lab.relative(lab.expected_dir / golden->second));
  }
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
  for (auto& file : candidate_files(lab)) {
    auto takers = runtimes_taking(lab.runtimes, lab.probes_dir, file);
    if (takers.empty()) {
      lab.untaken.push_back(std::move(file));
      continue;
    }
    const std::string id(without_extension(file));
    if (!is_valid_id(id)) {
      fail("{}: a probe's name must be UTF-8, with no @ and no control character",
           lab.relative(lab.probes_dir / file));
    }
    const auto layers = table.entries_for(id);
    Probe probe{id, id, std::move(file), table.combine(layers), std::move(takers)};
    if (probe.settings->cases == nullptr) {
      add_probe(lab, std::move(probe), primary);
      continue;
    }
    for (const auto& one : probe.settings->cases->members()) {
      Probe variant = probe;
      variant.id += "+" + one.key();
      auto case_layers = layers;
      case_layers.push_back(&one);
      for (const auto* entry : table.entries_for(variant.id)) {
        if (!has(layers, entry)) case_layers.push_back(entry);
      }
      variant.settings = table.combine(case_layers);
      add_probe(lab, std::move(variant), primary);
    }
  }
  std::ranges::stable_sort(lab.probes, {}, &Probe::id);
  check_ids(lab);
  table.reject_unused();
}

}  // namespace labrun

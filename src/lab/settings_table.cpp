#include "lab/settings_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/suggest.hpp"

namespace labrun {
namespace {

std::string id_in(const std::string& key) {
  return key.substr(0, key.find('@'));
}

Regex read_runtimes_part(const Lab& lab, const JsonNode& entry) {
  const std::string name = entry.key().substr(entry.key().find('@') + 1);
  Regex glob = read_glob(entry, lab.find_runtime(name) != nullptr ? Regex::quote_for_glob(name) : name);
  if (std::ranges::none_of(lab.runtimes,
                           [&](const Runtime& runtime) { return glob.found_in(runtime.name); })) {
    entry.reject(fmt::format("unknown runtime \"{}\"{}", name, suggest_or_list(name, lab.runtime_names())));
  }
  for (const char* key : {"runtimes", "cases"}) {
    if (const JsonNode* node = entry.find(key))
      node->reject("cannot be set for one runtime; leave the @ out");
  }
  return glob;
}

}  // namespace

SettingsTable::SettingsTable(const Lab& lab) : lab_(lab) {
  if (const JsonNode* defaults = lab.json->find("defaults")) {
    apply_settings(*defaults, defaults_);
    validate(*defaults);
  }
  const JsonNode* entries = lab.json->find("probes");
  if (entries == nullptr) return;
  for (const auto& node : entries->members()) {
    validate(node);
    unused_.insert(&node);
    Entry& entry = entries_[&node] = {&node};
    if (contains(node.key(), "@")) entry.runtimes = read_runtimes_part(lab, node);
    const std::string id = id_in(node.key());
    by_id_.emplace(id, &entry);
    if (Regex::is_glob(id)) globs_.emplace_back(read_glob(node, id), &entry);
  }
}

void SettingsTable::validate(const JsonNode& object) const {
  Settings settings;
  apply_settings(object, settings);
  if (settings.since && settings.until && *settings.until <= *settings.since) {
    object.find("until")->reject("must be later than \"since\", or the probe never runs");
  }
  // `prepare` may yet make the file. If it does not, the jobs that need it are in error.
  const bool prepares =
      std::ranges::any_of(lab_.runtimes, [](const Runtime& one) { return !one.prepare.empty(); });
  for (const auto* name : settings.names_files) {
    if (std::error_code ignored; prepares || fs::exists(lab_.root / name->string(), ignored)) continue;
    name->reject(fmt::format("the lab has no \"{}\"; paths start at the folder of lab.json", name->string()));
  }
  if (std::error_code ignored;
      !settings.input.empty() && fs::is_directory(lab_.root / settings.input, ignored)) {
    object.find("stdin")->reject("must be a file, not a folder");
  }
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

SettingsTable::Layers SettingsTable::entries_for(const std::string& id) const {
  Layers found;
  for (auto [exact, end] = by_id_.equal_range(id); exact != end; ++exact) found.push_back(exact->second);
  for (const auto& [glob, entry] : globs_) {
    if (!has(found, entry) && glob.found_in(id)) found.push_back(entry);
  }
  std::ranges::sort(found, {}, &Entry::node);  // the order of the file is that of the nodes' addresses
  return found;
}

std::shared_ptr<const Settings> SettingsTable::combine(const Layers& layers, const Runtime* runtime) {
  std::vector<const JsonNode*> nodes;
  for (const auto* layer : layers) {
    if (!layer->runtimes || (runtime != nullptr && layer->runtimes->found_in(runtime->name)))
      nodes.push_back(layer->node);
  }
  const Family* family = runtime != nullptr ? runtime->family : nullptr;
  if (family != nullptr && family->masks.empty()) family = nullptr;
  auto& combined = combined_[{nodes, family}];
  if (combined) return combined;
  Settings settings = defaults_;
  for (const auto* node : nodes) {
    apply_settings(*node, settings);
    unused_.erase(node);
  }
  if (family != nullptr) add_default_masks(family->masks, settings);
  return combined = std::make_shared<const Settings>(std::move(settings));
}

Probe SettingsTable::with_settings(Probe probe, const Layers& layers) {
  probe.settings = combine(layers, nullptr);
  if (const JsonNode* limit = probe.settings->runtimes) {
    const auto names = limit->strings();
    std::erase_if(probe.runtimes, [&](const Runtime* runtime) { return !has(names, runtime->name); });
    if (probe.runtimes.empty()) {
      limit->reject(
          fmt::format("none of these takes {}; see their \"files\"", lab_.relative(lab_.path_of(probe))));
    }
  }
  for (const auto* runtime : probe.runtimes) {
    const auto settings = combine(layers, runtime);
    if (settings != probe.settings) probe.own_settings[runtime] = settings;
    if (settings->build_fails && runtime->build.empty()) {
      settings->needs_build->reject(
          fmt::format("can have no effect on {}, which {} runs with no build", probe.id, runtime->name));
    }
    for (const auto* node : settings->needs_version) met_a_version_[node] |= runtime->has_version();
  }
  return probe;
}

std::vector<Probe> SettingsTable::settle(const Probe& probe) {
  const Layers layers = entries_for(probe.id);
  const JsonNode* const cases = combine(layers, nullptr)->cases;
  if (cases == nullptr) return {with_settings(probe, layers)};
  std::vector<Probe> probes;
  for (const auto& one : cases->members()) {
    Probe variant = probe;
    variant.id += "+" + one.key();
    Layers case_layers = layers;
    case_layers.push_back(&(entries_[&one] = {&one}));
    for (const auto* entry : entries_for(variant.id)) {
      if (!has(layers, entry)) case_layers.push_back(entry);
    }
    probes.push_back(with_settings(std::move(variant), case_layers));
  }
  return probes;
}

void SettingsTable::reject_unused() const {
  if (!unused_.empty()) {
    const JsonNode& entry = **unused_.begin();
    const std::string id = id_in(entry.key());
    entry.reject(fmt::format(
        "\"{}\" matches no probe{}", entry.key(),
        lab_.find_probe(id) != nullptr ? " on that runtime" : did_you_mean(id, lab_.probe_ids())));
  }
  for (const auto& [node, met] : met_a_version_) {
    if (!met) node->reject("can have no effect, since no runtime of these probes has a version");
  }
}

}  // namespace labrun

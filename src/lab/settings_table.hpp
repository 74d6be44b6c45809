#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// The entries of "probes" in lab.json, and the settings that each combination of them gives.
class SettingsTable {
 public:
  // Throws at the first fault, even in a setting that a later entry overrides.
  explicit SettingsTable(const Lab& lab);

  // The probe with its settings, or one probe for each of its cases. Its runtimes are those that take its
  // file.
  std::vector<Probe> settle(const Probe& probe);

  // Throws at an entry or a setting that had no effect on any probe.
  void reject_unused() const;

 private:
  struct Entry {
    const JsonNode* node;
    std::optional<Regex> runtimes;  // from ID@RUNTIME
  };
  using Layers = std::vector<const Entry*>;

  void validate(const JsonNode& object) const;
  Layers entries_for(const std::string& id) const;
  std::shared_ptr<const Settings> combine(const Layers& layers, const Runtime* runtime);
  Probe with_settings(Probe probe, const Layers& layers);

  const Lab& lab_;
  Settings defaults_;
  std::map<const JsonNode*, Entry> entries_;  // cases among them
  std::unordered_multimap<std::string, const Entry*> by_id_;
  std::vector<std::pair<Regex, const Entry*>> globs_;
  std::map<std::pair<std::vector<const JsonNode*>, const Family*>, std::shared_ptr<const Settings>> combined_;
  std::set<const JsonNode*> unused_;
  std::map<const JsonNode*, bool> met_a_version_;
};

}  // namespace labrun

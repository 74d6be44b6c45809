#include "golden/changes.hpp"

#include "golden/goldens.hpp"

namespace labrun {
namespace {

using Text = std::optional<std::string>;

// Null if the shared golden stays as it is. Only the primary changes one that exists. Where there is none,
// another runtime may found it, unless the primary is to keep expecting nothing.
const std::string* next_shared(const Probe& probe, const std::map<const Runtime*, Intent>& intents,
                               const Text& shared) {
  const Intent& primary = intents.at(probe.primary);
  if (primary.kind == Intent::Kind::store) return shared != *primary.text ? primary.text : nullptr;
  if (shared || primary.kind == Intent::Kind::keep) return nullptr;
  for (const auto* runtime : probe.runtimes) {
    if (const Intent& intent = intents.at(runtime); intent.kind == Intent::Kind::store) return intent.text;
  }
  return nullptr;
}

}  // namespace

GoldenChanges plan_goldens(const Lab& lab, const Probe& probe,
                           const std::map<const Runtime*, Intent>& intents) {
  Text shared = read_golden(lab, probe);
  const std::string* const changed_shared = next_shared(probe, intents, shared);
  const std::string* const final_shared = changed_shared != nullptr || !shared ? changed_shared : &*shared;

  GoldenChanges changes;
  std::vector<Edit> removals;
  for (const auto* runtime : probe.runtimes) {
    const Intent& intent = intents.at(runtime);
    Text own = read_golden(lab, probe, runtime);
    const std::string* wanted = own ? &*own : nullptr;
    if (intent.kind == Intent::Kind::store) wanted = intent.text;
    if (intent.kind == Intent::Kind::keep && !own && shared) wanted = &*shared;

    if (wanted == nullptr) {
      if (changed_shared != nullptr && intent.kind != Intent::Kind::skip)
        changes.unverified.push_back(runtime->name);
    } else if (final_shared != nullptr && *wanted == *final_shared) {
      if (own) removals.push_back({Edit::Kind::golden, golden_path(lab, probe, runtime)});
    } else if (own != *wanted) {
      changes.edits.push_back(
          {Edit::Kind::golden, golden_path(lab, probe, runtime), *wanted, std::move(own)});
    }
  }
  if (changed_shared != nullptr)
    changes.edits.push_back(
        {Edit::Kind::golden, golden_path(lab, probe), *changed_shared, std::move(shared)});
  changes.edits.insert(changes.edits.end(), removals.begin(), removals.end());
  return changes;
}

Edit plan_pruning(const Lab& lab, const StaleGolden& stale) {
  return {Edit::Kind::golden, lab.root / stale.file};
}

}  // namespace labrun

#include "golden/golden_changes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "golden/goldens.hpp"

namespace labrun {
namespace {

using Text = std::optional<std::string>;

// Null if the shared golden stays as it is. Only the primary changes one that exists. Where there is none,
// another runtime may found it, unless the primary is to keep expecting nothing.
const std::string* next_shared(const Probe& probe, const std::map<const Runtime*, Intent>& intents,
                               const Text& shared) {
  const Intent& primary = intents.at(probe.primary);
  if (primary.kind == Intent::Kind::store) return shared != primary.text ? &primary.text : nullptr;
  if (shared || primary.kind == Intent::Kind::keep) return nullptr;
  for (const auto* runtime : probe.runtimes) {
    if (const Intent& intent = intents.at(runtime); intent.kind == Intent::Kind::store) return &intent.text;
  }
  return nullptr;
}

// Changing either of two names for one file would change what the other's runtimes expect.
void refuse_links_between_goldens(const Lab& lab, const Probe& probe) {
  std::vector<fs::path> paths = {golden_path(lab, probe)};
  for (const auto* runtime : probe.runtimes) paths.push_back(golden_path(lab, probe, runtime));
  for (const auto& link : paths) {
    if (!fs::is_symlink(link)) continue;
    for (const auto& other : paths) {
      if (std::error_code absent; other == link || !fs::equivalent(link, other, absent)) continue;
      fail("{} is a link to the same file as {}, so neither can change alone; replace the link with a copy",
           lab.relative(link), lab.relative(other));
    }
  }
}

}  // namespace

GoldenChanges store_goldens(const Lab& lab, const Probe& probe,
                            const std::map<const Runtime*, Intent>& intents) {
  const Descriptor lock = lock_folder(lab.root);
  const Text shared = read_golden(lab, probe);
  const std::string* const changed_shared = next_shared(probe, intents, shared);
  const std::string* const final_shared = changed_shared != nullptr || !shared ? changed_shared : &*shared;

  GoldenChanges changes;
  std::vector<StagedFile> staged;
  std::vector<fs::path> redundant;
  const auto stage = [&](const Runtime* runtime, const Text& before, const std::string& after) {
    const fs::path path = golden_path(lab, probe, runtime);
    staged.emplace_back(path, after);
    changes.files.push_back({before ? GoldenChange::Kind::updated : GoldenChange::Kind::created,
                             lab.relative(path), before ? diff_texts(*before, after) : Diff()});
  };

  for (const auto* runtime : probe.runtimes) {
    const Intent& intent = intents.at(runtime);
    const Text own = read_golden(lab, probe, runtime);
    const std::string* wanted = own ? &*own : nullptr;
    if (intent.kind == Intent::Kind::store) wanted = &intent.text;
    if (intent.kind == Intent::Kind::keep && !own && shared) wanted = &*shared;

    if (wanted == nullptr) {
      if (changed_shared != nullptr && intent.kind != Intent::Kind::skip)
        changes.unverified.push_back(runtime->name);
    } else if (final_shared != nullptr && *wanted == *final_shared) {
      if (own) redundant.push_back(golden_path(lab, probe, runtime));
    } else if (own != *wanted) {
      stage(runtime, own, *wanted);
    }
  }
  if (changed_shared != nullptr) stage(nullptr, shared, *changed_shared);

  if (!staged.empty() || !redundant.empty()) refuse_links_between_goldens(lab, probe);
  for (auto& file : staged) file.commit();
  for (const auto& path : redundant) {
    remove_file(path);
    changes.files.push_back({GoldenChange::Kind::removed, lab.relative(path), {}});
  }
  return changes;
}

}  // namespace labrun

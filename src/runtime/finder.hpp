#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/runtime.hpp"

namespace labrun {

// What this machine has for a runtime.
struct Found {
  enum class State {
    found,
    stand_in,  // another release of the pinned series
    missing,
  };

  State state = State::missing;
  std::string problem;  // unless found; with `found`, it is why the runtime's `version` command told nothing
  fs::path program;     // empty where it depends on the probe
  std::optional<Facts> facts;
  std::vector<Package> packages;  // the runtime's, with the versions that they have
  std::optional<Package> told;    // by its `version` command, with the words before the number as the name

  // The family's release, or else the one that was told. Empty if there is neither.
  std::string version() const { return facts ? facts->release : (told ? told->version : ""); }
};

std::string_view name_of(Found::State state);

// "3.13.7", "node22 22.11.0", "trio 0.33.0 (Python 3.13.7)", "asio (Boost 1.81)".
std::string label_of(const Runtime& runtime, const Found& found);

// What the environment of the runtime's probes starts from, before any `env`.
Variables standard_variables(const Runtime& runtime);

class Finder {
 public:
  explicit Finder(const fs::path& lab_root) : root_(lab_root), cache_(lab_root) {}

  // In the environment of a probe that has no settings, or in these variables. Throws if a runtime's `path`
  // is of another series than it declares.
  Found find(const Runtime& runtime);
  Found find(const Runtime& runtime, const Variables& variables);

  FactsCache& cache() { return cache_; }

 private:
  Found find_named(const Runtime& runtime, const Variables& variables);
  Found find_bare(const Runtime& runtime, const Variables& variables) const;
  Found search(const Runtime& runtime, const Variables& variables);
  void ask_version(const Runtime& runtime, Variables variables, Found& found) const;

  fs::path root_;
  FactsCache cache_;
};

// Whether a program of the runtime's series is the one that it asks for, packages and all.
Found assess(const Runtime& runtime, const fs::path& program, const Facts& facts);

// The path of a program as lab.json names it: on `path` if it has no slash, else relative to the lab.
std::optional<fs::path> resolve_program(const fs::path& lab_root, const std::string& name,
                                        std::string_view path);

// A folder that makes the family's program names mean this program, and changes no other name's meaning for
// the worse. Empty for a runtime of no family.
fs::path folder_to_lead_path(const Runtime& runtime, const Found& found);

}  // namespace labrun

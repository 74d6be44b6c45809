#pragma once

#include <optional>
#include <string>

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
  std::string problem;  // unless found
  fs::path program;     // empty where it depends on the probe
  std::optional<Facts> facts;

  std::string version() const { return facts ? facts->release : ""; }
};

std::string_view name_of(Found::State state);

// What every probe's environment starts from, and so what a runtime is asked in unless told otherwise.
Variables standard_variables();

class Finder {
 public:
  explicit Finder(const fs::path& lab_root) : root_(lab_root), cache_(lab_root) {}

  // Throws if a runtime's `path` is of another series than it declares.
  Found find(const Runtime& runtime, const Variables& variables = standard_variables());

  FactsCache& cache() { return cache_; }

 private:
  Found find_named(const Runtime& runtime, const Variables& variables);
  Found search(const Runtime& runtime, const Variables& variables);

  fs::path root_;
  FactsCache cache_;
};

// The path of a program as lab.json names it: on `path` if it has no slash, else relative to the lab.
std::optional<fs::path> resolve_program(const fs::path& lab_root, const std::string& name,
                                        std::string_view path);

// A folder that makes the family's program names mean this program, and changes no other name's meaning for
// the worse. Empty for a runtime of no family.
fs::path folder_to_lead_path(const Runtime& runtime, const Found& found);

}  // namespace labrun

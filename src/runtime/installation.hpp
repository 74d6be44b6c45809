#pragma once

#include <optional>
#include <string>

#include "lab/lab.hpp"
#include "runtime/interpreter.hpp"

namespace labrun {

// What this machine has for a runtime.
struct Installation {
  enum class State {
    found,
    stand_in,  // another patch of the pinned minor
    missing,
  };

  State state = State::missing;
  std::string problem;  // unless found
  fs::path program;     // empty where it depends on the probe
  std::optional<Interpreter> python;

  std::string version() const { return python ? python->release : ""; }
};

std::string_view name_of(Installation::State state);

// Throws if a runtime's `path` is a Python of another minor.
Installation locate(const Lab& lab, const Runtime& runtime, InterpreterCache& cache);

// The path of a program as lab.json names it: on PATH if it has no slash, else relative to the lab.
std::optional<fs::path> resolve_program(const Lab& lab, const std::string& name);

// Where labrun installs this Python runtime, and the file that it writes there last.
fs::path install_folder(const Runtime& runtime);
fs::path completion_mark(const fs::path& install_folder);

}  // namespace labrun

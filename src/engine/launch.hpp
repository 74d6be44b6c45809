// What a job's process is started with, and what its output must therefore be cleared of.
#pragma once

#include <map>
#include <vector>

#include "engine/judge.hpp"
#include "engine/plan.hpp"
#include "engine/workspace.hpp"
#include "normal/normaliser.hpp"
#include "process/command.hpp"

namespace labrun {

// The variables that follow from the lab alone. Unless `per_probe`, {file} and {id} stay as they are.
Variables declared_variables(const Job& job, bool per_probe);

// Remembers what it has found out about a lab, so one serves a whole command.
class Launcher {
 public:
  explicit Launcher(const Lab& lab);

  // With no shortcut. Throws if the job cannot be started soundly.
  Command command_for(const Job& job, const Workspace& workspace, const Terms& terms);

  // Makes `job.build`.
  Command build_command_for(const Job& job, const Workspace& workspace);

  Normaliser::Context context_for(const Job& job, const Workspace& workspace);

 private:
  Variables variables_for(const Job& job, const Workspace& workspace, const Terms& terms);
  const fs::path& leading_folder(const Job& job);

  std::vector<std::pair<const Family*, Adapter>> adapters_;
  std::map<const Found*, fs::path> leading_folders_;
};

// The paths that 1.0.0 masked, and those that an attempt had then in place of its own.
Normaliser::Context first_released_context(const Job& job, const Workspace& workspace);

// The program and its arguments, for an attempt and for the build that makes `out`.
std::vector<std::string> arguments_of(const Job& job);
std::vector<std::string> build_arguments(const Job& job, const fs::path& out);

// The start of what a build printed, as a result's message: printable, with no private path and no secret.
std::string as_message(const std::string& text, Normaliser::Context context);

}  // namespace labrun

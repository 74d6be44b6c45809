#include "report/shell_line.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "engine/launch.hpp"

namespace labrun {
namespace {

constexpr std::string_view fresh_folder = "/\x01";

std::string word(std::string_view text) {
  if (!contains(text, fresh_folder)) return shell_quote(text);
  const std::size_t at = text.find(fresh_folder);
  return fmt::format("{}\"$t\"{}", at > 0 ? shell_quote(text.substr(0, at)) : "",
                     word(text.substr(at + fresh_folder.size())));
}

}  // namespace

std::string shell_line_for(const Job& job) {
  const Settings& settings = job.settings();
  const Workspace workspace{std::string(fresh_folder)};
  Job lasting = job;
  if (job.probe->snippet) lasting.script = workspace.base + "/" + job.script.filename().string();
  if (job.build)
    lasting.build =
        std::make_shared<Build>(Build{.out = fs::path(workspace.base) / "build" / job.script.stem()});
  const Command command = Launcher(*job.lab).command_for(lasting, workspace, {});

  std::vector<std::string> steps = {"t=$(mktemp -d)", "umask 022", R"(mkdir "$t"/work "$t"/home "$t"/tmp)"};
  if (job.probe->snippet)
    steps.push_back(fmt::format("printf %s {} >{}", shell_quote(job.probe->snippet->text),
                                word(lasting.script.native())));
  if (settings.copies_folder)
    steps.push_back(
        fmt::format(R"(cp -RL {}/. "$t"/work)", word(job.lab->path_of(*job.probe).parent_path().native())));
  for (const auto& file : settings.copy) {
    steps.push_back(fmt::format(R"((cd {} && cp -RL --parents -- {} "$t"/work))",
                                word(job.lab->root.native()), word(file.native())));
  }
  steps.emplace_back(R"(cd "$t"/work)");

  std::string line = "env -i";
  for (const auto& variable : command.environment) {
    const std::string name = variable.substr(0, variable.find('='));
    const bool is_passed = has(settings.pass_env, name) && !settings.env.contains(name) && name != "PATH" &&
                           std::getenv(name.c_str()) != nullptr;
    line += " " + (is_passed ? fmt::format(R"({0}="${0}")", name) : word(variable));
  }
  if (job.build) {
    std::string build = R"(mkdir "$t"/build && )" + line;
    for (const auto& argument : build_arguments(lasting, lasting.build->out)) build += " " + word(argument);
    steps.push_back(build);
  }
  for (const auto& argument : command.argv) line += " " + word(argument);
  steps.push_back(
      fmt::format("{} <{}{}", line, word(command.input.native()), command.splits_errors ? "" : " 2>&1"));
  return "(" + join(steps, " && ") + ")";
}

}  // namespace labrun

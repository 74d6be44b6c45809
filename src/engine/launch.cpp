#include "engine/launch.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

// In one pass, so that a path with "{id}" in it stays as it is.
std::string expand(std::string_view word, const Job& job, bool per_probe = true) {
  const std::array<std::pair<std::string_view, std::string_view>, 3> names = {
      {{"{lab}", job.lab->root.native()}, {"{file}", job.script.native()}, {"{id}", job.probe->file_id}}};
  const auto known = std::span(names).first(per_probe ? names.size() : 1);
  std::string result;
  while (!word.empty()) {
    const auto name =
        std::ranges::find_if(known, [&](const auto& one) { return word.starts_with(one.first); });
    result += name != known.end() ? name->second : word.substr(0, 1);
    word.remove_prefix(name != known.end() ? name->first.size() : 1);
  }
  return result;
}

// As the kernel reads it: the program, and all the rest as one argument. Empty if there is no such line.
std::vector<std::string> first_line_of(const fs::path& script) {
  std::array<char, 256> start{};
  const Descriptor file(::open(script.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string_view text(start.data(), static_cast<std::size_t>(std::max<ssize_t>(
                                          0, ::read(file.get(), start.data(), start.size()))));
  if (!text.starts_with("#!")) return {};
  const std::string_view line = trim(take_until(text, '\n').substr(2));
  const std::string_view program = line.substr(0, line.find_first_of(" \t"));
  const std::string_view argument = trim(line.substr(program.size()));
  if (program.empty()) return {};
  if (argument.empty()) return {std::string(program)};
  return {std::string(program), std::string(argument)};
}

std::vector<MaskedPath> first_released_paths(const Job& job, const Workspace& workspace) {
  const Lab& lab = *job.lab;
  std::vector<MaskedPath> paths = {{lab.root, "<lab>"}, {workspace.work(), "<tmp>"}};
  if (!is_inside(lab.probes_dir, lab.root))
    paths.push_back({lab.probes_dir, "<lab>/" + lab.relative(lab.probes_dir)});
  if (const auto& facts = job.found->facts) {
    paths.push_back({facts->library, "<stdlib>"});
    for (const auto& folder : facts->package_folders) paths.push_back({folder, "<site>"});
  }
  return paths;
}

}  // namespace

Variables declared_variables(const Job& job, bool per_probe) {
  static const Variables standard = standard_variables();
  Variables variables = standard;
  for (const auto& name : job.settings().pass_env) {
    if (const char* value = std::getenv(name.c_str())) variables[name] = value;
  }
  for (const auto& [name, value] : job.settings().env) variables[name] = expand(value, job, per_probe);
  return variables;
}

std::vector<std::string> arguments_of(const Job& job) {
  std::vector<std::string> argv;
  if (job.runtime->obeys_first_line) argv = first_line_of(job.script);
  if (argv.empty() && !job.found->program.empty()) argv = {job.found->program};
  if (argv.empty()) {
    const std::string name = expand(job.runtime->command.front(), job);
    argv = {contains(name, "/")
                ? job.lab->root / name
                : find_program(name, declared_variables(job, true).at("PATH")).value_or(name)};
  }
  for (const auto& word : std::span(job.runtime->command).subspan(1)) argv.push_back(expand(word, job));
  for (const auto& word : job.settings().args) argv.push_back(expand(word, job));
  return argv;
}

Launcher::Launcher(const Lab& lab) {
  const LabView view{lab.root, lab.probes_dir, [&lab](const fs::path& file) {
                       // Only snippets lie outside the folder of probes.
                       if (!is_inside(file, lab.probes_dir)) return true;
                       const std::string name = file.lexically_relative(lab.probes_dir);
                       return std::ranges::count(lab.probes, name, &Probe::file) > 0;
                     }};
  for (const auto& family : all_families()) {
    if (family.adapter_for != nullptr) adapters_.emplace_back(&family, family.adapter_for(view));
  }
}

const fs::path& Launcher::leading_folder(const Job& job) {
  const auto [known, is_new] = leading_folders_.try_emplace(job.found.get());
  if (is_new) known->second = folder_to_lead_path(*job.runtime, *job.found);
  return known->second;
}

Variables Launcher::variables_for(const Job& job, const Workspace& workspace, const Terms& terms) {
  const Settings& settings = job.settings();
  const auto& facts = job.found->facts;
  Variables variables = declared_variables(job, true);
  variables.try_emplace("HOME", workspace.home());
  variables.try_emplace("TMPDIR", workspace.temporary());
  if (const fs::path& folder = leading_folder(job); !folder.empty())
    variables["PATH"].insert(0, folder.native() + ":");

  Variables varied;
  for (const auto& family : all_families()) {
    if (terms.variation == 0 || family.vary == nullptr) continue;
    family.vary(terms.variation, terms.gently || (&family == job.runtime->family && !facts->is_standard),
                varied);
  }
  for (const auto& [name, value] : varied) {
    const bool is_chosen =
        settings.env.contains(name) || (has(settings.pass_env, name) && std::getenv(name.c_str()) != nullptr);
    if (!is_chosen) variables[name] = value;
  }
  for (const auto& [family, adapt] : adapters_) {
    adapt({job.script, family == job.runtime->family ? &*facts : nullptr, settings.whole_lines}, variables);
  }
  return variables;
}

Command Launcher::command_for(const Job& job, const Workspace& workspace, const Terms& terms) {
  const Settings& settings = job.settings();
  Command command{.argv = arguments_of(job),
                  .environment = environment_of(variables_for(job, workspace, terms)),
                  .folder = workspace.work(),
                  .timeout = settings.timeout,
                  .output_limit = settings.output_limit,
                  .splits_errors = settings.streams != Streams::merged,
                  .umask = 022,
                  .mark = workspace.base + "/"};
  if (settings.input.empty()) return command;
  command.input = job.lab->root / settings.input;
  if (std::error_code ignored; !fs::is_regular_file(command.input, ignored))
    fail("there is no file {} for its stdin", settings.input.string());
  return command;
}

Normaliser::Context Launcher::context_for(const Job& job, const Workspace& workspace) {
  const Settings& settings = job.settings();
  static const std::string users_home = (home_folder() / "").lexically_normal().parent_path();
  Normaliser::Context context{first_released_paths(job, workspace)};
  auto& paths = context.paths;
  paths.insert(paths.end(), {{workspace.home(), "<home>"},
                             {workspace.temporary(), "<tmpdir>"},
                             {workspace.base, "<tmp>/.."},
                             {users_home, "<home>"}});
  if (job.made_files) paths.push_back({job.made_files->path(), "<lab>"});
  if (const auto& facts = job.found->facts) {
    paths.insert(paths.end(), {{facts->executable, "<interpreter>"}, {job.found->program, "<interpreter>"}});
    if (!is_system_prefix(facts->prefix)) paths.push_back({facts->prefix, "<prefix>"});
    paths.push_back({leading_folder(job), "<prefix>/bin"});
  }
  for (const auto& name : settings.pass_env)
    context.secrets.consider(name, environment_variable(name.c_str()));
  if (settings.streams == Streams::separate) context.marks.emplace_back("<stderr>");
  if (!settings.capture.empty()) context.marks.emplace_back("<file ");
  if (std::ranges::min(settings.exit) < 0) context.marks.emplace_back("<signal ");
  return context;
}

Normaliser::Context first_released_context(const Job& job, const Workspace& workspace) {
  Normaliser::Context context{.paths = first_released_paths(job, workspace), .as_first_released = true};
  context.paths.insert(context.paths.end(),
                       {{workspace.home(), home_folder()}, {workspace.temporary(), "/tmp"}});
  return context;
}

}  // namespace labrun

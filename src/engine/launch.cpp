#include "engine/launch.hpp"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

constexpr double least_build_timeout = 600;

// In one pass, so that a path with "{id}" in it stays as it is.
std::string expand(std::string_view word, const Job& job, bool per_probe = true,
                   std::string_view out = "{out}") {
  const std::array<std::pair<std::string_view, std::string_view>, 4> names = {
      {{"{lab}", job.lab->root.native()},
       {"{file}", job.script.native()},
       {"{id}", job.probe->file_id},
       {"{out}", out}}};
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

// One of the runtime's commands, with a path for its program.
std::vector<std::string> fill_in(const std::vector<std::string>& words, const Job& job, const fs::path& out) {
  const Runtime& runtime = *job.runtime;
  std::vector<std::string> argv;
  for (const auto& word : words) {
    const bool is_flags = word == "{flags}" && runtime.family != nullptr;
    for (const auto& one : is_flags ? std::span(runtime.flags) : std::span(&word, 1))
      argv.push_back(expand(one, job, true, out.native()));
  }
  const bool was_found = runtime.family != nullptr ? has(runtime.family->programs, words.front())
                                                   : words.front() == runtime.program();
  if (was_found && !job.found->program.empty()) {
    argv.front() = job.found->program;
  } else if (contains(argv.front(), "/")) {
    argv.front() = job.lab->root / argv.front();
  } else {
    const std::string path = declared_variables(job, true).at("PATH");
    const std::string leading = folder_to_lead_path(runtime, *job.found);
    argv.front() =
        find_program(argv.front(), leading.empty() ? path : leading + ":" + path).value_or(argv.front());
  }
  return argv;
}

// Whether the lab, or the user through `pass_env`, has said what a variable holds.
bool is_chosen(const Job& job, const std::string& name) {
  return job.settings().env.contains(name) || job.runtime->env.contains(name) ||
         (has(job.settings().pass_env, name) && std::getenv(name.c_str()) != nullptr);
}

std::vector<MaskedPath> first_released_paths(const Job& job, const Workspace& workspace) {
  const Lab& lab = *job.lab;
  std::vector<MaskedPath> paths = {{workspace.work(), "<tmp>"}};
  if (lab.root.has_relative_path()) paths.insert(paths.begin(), {lab.root, "<lab>"});
  if (!is_inside(lab.probes_dir, lab.root))
    paths.push_back({lab.probes_dir, "<lab>/" + lab.relative(lab.probes_dir)});
  if (const auto& facts = job.found->facts) {
    // A compiler may name a folder by way of its own, or plainly.
    const auto add = [&](const fs::path& folder, const char* placeholder) {
      paths.push_back({folder, placeholder});
      if (contains(folder.native(), "/../")) paths.push_back({folder.lexically_normal(), placeholder});
    };
    add(facts->library, "<stdlib>");
    for (const auto& folder : facts->package_folders) add(folder, "<site>");
  }
  return paths;
}

}  // namespace

Variables declared_variables(const Job& job, bool per_probe) {
  Variables variables = standard_variables(*job.runtime);
  for (const auto& name : job.settings().pass_env) {
    if (const char* value = std::getenv(name.c_str())) variables[name] = value;
  }
  for (const auto* chosen : {&job.runtime->env, &job.settings().env}) {
    for (const auto& [name, value] : *chosen) variables[name] = expand(value, job, per_probe);
  }
  return variables;
}

std::vector<std::string> arguments_of(const Job& job) {
  // Should such a build succeed after all, what it makes goes with the attempt's folder.
  if (job.settings().build_fails) return build_arguments(job, "./" + job.script.stem().string());
  auto argv = fill_in(job.runtime->command, job, job.build ? job.build->out : fs::path("{out}"));
  if (const auto line =
          job.runtime->obeys_first_line ? first_line_of(job.script) : std::vector<std::string>();
      !line.empty()) {
    argv.insert(argv.erase(argv.begin()), line.begin(), line.end());
  }
  for (const auto& word : job.settings().args) argv.push_back(expand(word, job));
  return argv;
}

std::vector<std::string> build_arguments(const Job& job, const fs::path& out) {
  auto argv = fill_in(job.runtime->build, job, out);
  const Family* const family = job.runtime->family;
  if (family != nullptr && family->adapt_build != nullptr && argv.front() == job.found->program)
    family->adapt_build(*job.found->facts, job.script, argv);
  return argv;
}

std::string as_message(const std::string& text, Normaliser::Context context) {
  constexpr std::size_t most_shown = 8000;
  std::string message = normalise(text + "\n", {mask_named("path")}, std::move(context));
  // The start, since a compiler's first error is the one that matters.
  if (message.size() > most_shown) message = message.substr(0, character_start(message, most_shown)) + "…";
  return replace_all(trim(message), "\n<blank line>", "");
}

Launcher::Launcher(const Lab& lab) {
  const LabView view{lab.root, lab.probes_dir,
                     [&lab](const fs::path& file) {
                       // Only snippets lie outside the folder of probes.
                       if (!is_inside(file, lab.probes_dir)) return true;
                       const std::string name = file.lexically_relative(lab.probes_dir);
                       return std::ranges::count(lab.probes, name, &Probe::file) > 0;
                     },
                     lab.is_loose};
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

  const auto applies = [&](const Family& family) {
    return family.reaches_every_probe || &family == job.runtime->family;
  };
  Variables varied;
  for (const auto& family : all_families()) {
    if (terms.variation == 0 || family.vary == nullptr || !applies(family)) continue;
    family.vary(terms.variation, terms.gently || (&family == job.runtime->family && !facts->is_standard),
                varied);
  }
  for (const auto& [name, value] : varied) {
    if (!is_chosen(job, name)) variables[name] = value;
  }
  for (const auto& [family, adapt] : adapters_) {
    if (!applies(*family)) continue;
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

Command Launcher::build_command_for(const Job& job, const Workspace& workspace) {
  return {.argv = build_arguments(job, job.build->out),
          .environment = environment_of(variables_for(job, workspace, {})),
          .folder = workspace.work(),
          .timeout = std::max(job.settings().timeout, least_build_timeout),
          .umask = 022,
          .mark = workspace.base + "/"};
}

Normaliser::Context Launcher::context_for(const Job& job, const Workspace& workspace) {
  const Settings& settings = job.settings();
  static const std::string users_home = (home_folder() / "").lexically_normal().parent_path();
  Normaliser::Context context{first_released_paths(job, workspace)};
  auto& paths = context.paths;
  paths.insert(paths.end(), {{workspace.home(), "<home>"},
                             {workspace.temporary(), "<tmpdir>"},
                             {workspace.base, "<tmp>/.."},
                             {users_home, "<home>", true}});
  if (job.build) paths.push_back({job.build->out.parent_path(), "<build>"});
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

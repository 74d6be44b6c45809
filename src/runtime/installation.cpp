#include "runtime/installation.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

using State = Installation::State;

fs::path installs_folder() {
  return data_home() / "labrun/runtimes";
}

fs::path variable_or(const char* name, const fs::path& standard) {
  const fs::path value = environment_variable(name);
  return value.empty() ? standard : value;
}

bool is_whole(const fs::path& install) {
  std::error_code ignored;
  return fs::exists(completion_mark(install), ignored);
}

// Folders of programs, in order of preference.
std::vector<fs::path> python_folders() {
  std::vector<fs::path> folders;
  for (const auto& install : list_folder(installs_folder())) {
    if (is_whole(install)) folders.push_back(install / "bin");
  }
  std::ranges::copy(search_folders(), std::back_inserter(folders));

  const fs::path home = home_folder();
  std::vector<fs::path> collections = {variable_or("UV_PYTHON_INSTALL_DIR", data_home() / "uv/python"),
                                       variable_or("PYENV_ROOT", home / ".pyenv") / "versions",
                                       home / ".asdf/installs/python", data_home() / "mise/installs/python"};
  for (const auto& conda : {variable_or("MAMBA_ROOT_PREFIX", home / "micromamba"), data_home() / "mamba",
                            home / ".conda", home / "miniforge3", home / "miniconda3", home / "anaconda3"}) {
    folders.push_back(conda / "bin");
    collections.push_back(conda / "envs");
  }
  for (const auto& collection : collections) {
    for (const auto& prefix : list_folder(collection)) folders.push_back(prefix / "bin");
  }
  return folders;
}

// A name is only a reason to ask: a folder's `python3` is skipped if it is a link to another minor's name.
std::vector<fs::path> python_candidates(const Version& minor) {
  static const Regex names_a_minor(R"(^python\d\.\d+$)");
  std::vector<fs::path> candidates;
  for (const auto& folder : python_folders()) {
    fs::path program = folder / ("python" + minor.text());
    if (!is_executable(program)) {
      program = folder / "python3";
      std::error_code ignored;
      const std::string target = is_executable(program) ? fs::canonical(program, ignored).filename() : "";
      if (target.empty() || (target != "python" + minor.text() && names_a_minor.found_in(target))) continue;
    }
    if (!is_shim(program) && !has(candidates, program)) candidates.push_back(program);
  }
  return candidates;
}

Installation missing(std::string problem) {
  return {State::missing, std::move(problem), {}, {}};
}

Installation judge_python(const Runtime& runtime, const fs::path& program, const Interpreter& python) {
  for (const auto& package : runtime.packages) {
    if (!python.has_package(package)) return missing(fmt::format("{} lacks {}", program.string(), package));
  }
  Installation installation{State::found, "", is_shim(program) ? python.executable : program, python};
  if (runtime.python && runtime.python->patch && python.release != runtime.python->text()) {
    installation.state = State::stand_in;
    installation.problem = fmt::format("Python {} stands in for {}", python.release, runtime.python->text());
  }
  return installation;
}

Installation locate_named_python(const Lab& lab, const Runtime& runtime, InterpreterCache& cache) {
  const std::string name = runtime.path.empty() ? "python3" : runtime.path.string();
  const auto program = resolve_program(lab, name);
  if (!program || !is_executable(*program)) return missing(fmt::format("there is no program {}", name));
  const auto python = cache.ask({*program}).front();
  if (!python) return missing(fmt::format("{} is not a working Python 3", program->string()));
  if (runtime.python && python->version.without_patch() != runtime.python->without_patch()) {
    fail("{}: declared as Python {}, but {} is Python {}", runtime.place, runtime.python->text(), name,
         python->release);
  }
  return judge_python(runtime, *program, *python);
}

Installation search_python(const Runtime& runtime, InterpreterCache& cache) {
  const Version minor = runtime.python->without_patch();
  Installation best = missing(fmt::format("Python {}{}{} is not installed", runtime.python->text(),
                                          runtime.packages.empty() ? "" : " with ", join(runtime.packages)));
  const auto consider = [&](const std::vector<fs::path>& programs) {
    const auto answers = cache.ask(programs);
    for (std::size_t i = 0; i < programs.size(); ++i) {
      if (!answers[i] || !answers[i]->is_standard || answers[i]->version.without_patch() != minor) continue;
      Installation next = judge_python(runtime, programs[i], *answers[i]);
      const bool newer = next.python && best.python && next.python->version > best.python->version;
      if (next.state < best.state || (next.state == best.state && newer)) best = std::move(next);
    }
  };
  if (const fs::path own = install_folder(runtime); is_whole(own)) consider({own / "bin/python3"});
  if (best.state != State::found) consider(python_candidates(minor));
  return best;
}

}  // namespace

std::string_view name_of(State state) {
  constexpr std::array names = {"found", "stand-in", "missing"};
  return names[static_cast<std::size_t>(state)];
}

Installation locate(const Lab& lab, const Runtime& runtime, InterpreterCache& cache) {
  if (runtime.is_python) {
    const bool named = !runtime.python || !runtime.path.empty();
    return named ? locate_named_python(lab, runtime, cache) : search_python(runtime, cache);
  }
  const std::string& name = runtime.command.front();
  const bool per_probe = contains(name, "{file}") || contains(name, "{id}");
  const auto program = per_probe ? std::nullopt : resolve_program(lab, name);
  if (program && is_executable(*program)) return {State::found, "", *program, {}};
  // A program of the lab's own is not something to install: if it is absent, its probes are in error.
  const bool of_the_lab = per_probe || (program && is_inside(*program, lab.root));
  if (!of_the_lab) return missing(fmt::format("there is no program {}", name));
  return {State::found, "", program.value_or(""), {}};
}

std::optional<fs::path> resolve_program(const Lab& lab, const std::string& name) {
  const std::string expanded = replace_all(name, "{lab}", lab.root.native());
  if (expanded.starts_with("~/")) return home_folder() / expanded.substr(2);
  return contains(expanded, "/") ? lab.root / expanded : find_program(expanded);
}

fs::path install_folder(const Runtime& runtime) {
  std::string name = "python-" + runtime.python->text();
  for (const auto& package : std::set(runtime.packages.begin(), runtime.packages.end())) {
    name += "+" + replace_all(package, "==", "-");
  }
  return installs_folder() / name;
}

fs::path completion_mark(const fs::path& install_folder) {
  return install_folder / ".labrun-complete";
}

}  // namespace labrun

#include "runtime/finder.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "process/capture.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

using State = Found::State;

Found missing(std::string problem) {
  return {State::missing, std::move(problem)};
}

std::string_view without_zero_parts(std::string_view version) {
  while (version.ends_with(".0")) version.remove_suffix(2);
  return version;
}

bool is_of_series(const Runtime& runtime, const Facts& facts) {
  return !runtime.version || runtime.family->series_of(*runtime.version).covers(facts.version);
}

// "Lua 5.4.4  Copyright", "v22.11.0", "tcc version 0.9.27 (x86_64 Linux)", "cc (Debian 12.2.0-14) 12.2.0".
std::optional<Package> read_told_version(std::string_view output) {
  static const Regex dotted(R"(\d+(?:\.\d+)+(?:-?(?:a|b|rc|alpha|beta|dev)\.?\d*\b)?)");
  static const Regex number(R"(\b\d+\b)");
  static const Regex filler(R"((?i)(\s*\(.*|[\s,:=-]*(?:\bversion|\bv)?[\s:]*)$)");
  auto version = dotted.find(output);
  if (!version) version = number.find(output);
  if (!version || !Version::of_release(*version)) return std::nullopt;
  const std::string_view before(output.begin(), version->begin());
  std::string name(before.substr(before.rfind('\n') + 1));
  name.resize(name.size() - filler.find(name).value_or("").size());
  return Package{printable(trim(name)), std::string(*version)};
}

bool is_better(const Found& one, const Found& other) {
  if (one.state != other.state || !one.facts || !other.facts) return one.state < other.state;
  return std::pair(one.facts->is_final(), one.facts->version) >
         std::pair(other.facts->is_final(), other.facts->version);
}

}  // namespace

std::string_view name_of(State state) {
  constexpr std::array names = {"found", "stand-in", "missing"};
  return names[static_cast<std::size_t>(state)];
}

std::string label_of(const Runtime& runtime, const Found& found) {
  const std::string& name = runtime.name;
  const auto text_of = [](const Package& one) { return std::string(trim(one.name + " " + one.version)); };
  std::vector<Package> others = found.packages;
  std::string version = found.version();
  if (found.told && (found.facts || (!found.told->name.empty() &&
                                     strcasecmp(found.told->name.c_str(), name.c_str()) != 0))) {
    others.push_back(*found.told);
    if (!found.facts) version.clear();
  }
  // A runtime that is named after a package is there for that package's sake.
  if (const auto own = std::ranges::find(others, name, &Package::name); own != others.end() && found.facts) {
    version = std::exchange(*own, {std::string(runtime.family->title), version}).version;
  }
  const std::string label =
      version == name || version.starts_with(name + ".") ? version : text_of({name, version});
  std::vector<std::string> texts(others.size());
  std::ranges::transform(others, texts.begin(), text_of);
  return texts.empty() ? label : fmt::format("{} ({})", label, join(texts));
}

Variables standard_variables(const Runtime& runtime) {
  Variables variables = {{"PATH", environment_variable("PATH")},
                         {"LANG", "C.UTF-8"},
                         {"TZ", "UTC"},
                         {"NO_COLOR", "1"},
                         {"TERM", "dumb"}};
  for (const auto& family : all_families()) {
    if (!family.reaches_every_probe && &family != runtime.family) continue;
    for (const auto& [name, value] : family.environment)
      variables[name] = contains(value, "{cache}")
                            ? replace_all(value, "{cache}", (cache_home() / "labrun").native())
                            : value;
  }
  return variables;
}

Found assess(const Runtime& runtime, const fs::path& program, const Facts& facts) {
  const Family& family = *runtime.family;
  Found found{State::found, "", is_shim(family, program) ? facts.executable : program, facts};
  for (const auto& package : runtime.packages) {
    const auto version = package_version(family, found.program, facts, package.name);
    if (!version ||
        (!package.version.empty() && without_zero_parts(*version) != without_zero_parts(package.version)))
      return missing(fmt::format("{} lacks {}", program.string(), package.text()));
    found.packages.push_back({package.name, *version});
  }
  const auto& pin = runtime.version;
  if (pin && (!pin->covers(facts.version) || (pin->is_full() && !Version::parse(facts.release)))) {
    found.state = State::stand_in;
    found.problem = fmt::format("{} {} stands in for {}", family.title, facts.release, pin->text());
  }
  return found;
}

Found Finder::find_named(const Runtime& runtime, const Variables& variables) {
  const Family& family = *runtime.family;
  const std::string name = runtime.program();
  const auto program = resolve_program(root_, name, variables.at("PATH"));
  if (!program || !is_executable(*program)) return missing(fmt::format("there is no program {}", name));
  const auto facts = cache_.ask(family, {*program}, variables).front();
  if (!facts) return missing(fmt::format("{} is not a working {}", program->string(), family.title));
  if (!is_of_series(runtime, *facts)) {
    fail("{0}: declared as {1} {2}, but {3} is {1} {4}", runtime.place, family.title, runtime.version->text(),
         name, facts->release);
  }
  return assess(runtime, *program, *facts);
}

Found Finder::search(const Runtime& runtime, const Variables& variables) {
  const Family& family = *runtime.family;
  Found best = missing(runtime.wanted() + " is not installed");
  const auto consider = [&](const std::vector<fs::path>& programs) {
    const auto answers = cache_.ask(family, programs, variables);
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const auto& facts = answers[i];
      if (!facts || !facts->is_standard || !is_of_series(runtime, *facts)) continue;
      if (Found next = assess(runtime, programs[i], *facts); is_better(next, best)) best = std::move(next);
    }
  };
  std::error_code ignored;
  if (const fs::path own = install_folder(runtime); fs::exists(completion_mark(own), ignored)) {
    consider({own / "bin" / family.programs.front()});
  }
  if (best.state != State::found) consider(candidates_for(runtime, environment_variable("PATH")));
  return best;
}

Found Finder::find_bare(const Runtime& runtime, const Variables& variables) const {
  const std::string name = runtime.program();
  const bool per_probe = contains(name, "{file}") || contains(name, "{id}");
  const auto program = per_probe ? std::nullopt : resolve_program(root_, name, variables.at("PATH"));
  if (program && is_executable(*program)) return {State::found, "", *program};
  // A program of the lab's own is not something to install: if it is absent, its probes are in error.
  const bool of_the_lab = per_probe || (program && is_inside(*program, root_));
  if (!of_the_lab) return missing(fmt::format("there is no program {}", name));
  return {State::found, "", program.value_or("")};
}

void Finder::ask_version(const Runtime& runtime, Variables variables, Found& found) const {
  if (const fs::path folder = folder_to_lead_path(runtime, found); !folder.empty())
    variables["PATH"].insert(0, folder.native() + ":");
  const TemporaryFolder home;
  variables.try_emplace("HOME", home.path());
  Command command{runtime.version_command, environment_of(variables)};
  for (auto& word : command.argv) word = replace_all(word, "{lab}", root_.native());
  command.argv[0] =
      resolve_program(root_, runtime.version_command[0], variables["PATH"]).value_or(command.argv[0]);
  const Captured run = capture(command);
  if (run.failure.empty()) found.told = read_told_version(run.output);
  if (found.told || found.state != State::found) return;
  found.problem = fmt::format("could not tell the version of {}: `{}` {}", runtime.name,
                              join(runtime.version_command, " "),
                              run.failure.empty() ? "printed no version" : run.failure);
}

Found Finder::find(const Runtime& runtime) {
  Variables variables = standard_variables(runtime);
  for (const auto& [name, value] : runtime.env) variables[name] = replace_all(value, "{lab}", root_.native());
  return find(runtime, variables);
}

Found Finder::find(const Runtime& runtime, const Variables& variables) {
  Found found = runtime.family == nullptr ? find_bare(runtime, variables)
                                          : (runtime.is_installable() ? search(runtime, variables)
                                                                      : find_named(runtime, variables));
  if (found.state != State::missing && !runtime.version_command.empty())
    ask_version(runtime, variables, found);
  return found;
}

std::optional<fs::path> resolve_program(const fs::path& lab_root, const std::string& name,
                                        std::string_view path) {
  const std::string expanded = replace_all(name, "{lab}", lab_root.native());
  if (expanded.starts_with("~/")) return home_folder() / expanded.substr(2);
  return contains(expanded, "/") ? lab_root / expanded : find_program(expanded, path);
}

// /usr/bin in first place would override the user's other programs, and may have another python3. Links stand
// in for such a folder.
fs::path folder_to_lead_path(const Runtime& runtime, const Found& found) {
  if (runtime.family == nullptr || found.program.empty()) return {};
  fs::path own = found.program.parent_path();
  std::error_code ignored;
  if (!is_system_prefix(own.parent_path()) &&
      fs::equivalent(own / runtime.family->programs.front(), found.program, ignored))
    return own;
  fs::path links = cache_home() / fmt::format("labrun/bin/{:016x}", fs::hash_value(found.program));
  fs::create_directories(links, ignored);
  for (const auto name : runtime.family->programs) {
    fs::create_symlink(is_script(found.program) && found.facts ? found.facts->executable : found.program,
                       links / name, ignored);
  }
  return is_executable(links / runtime.family->programs.front()) ? links : own;
}

}  // namespace labrun

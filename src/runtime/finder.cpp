#include "runtime/finder.hpp"

#include <array>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

using State = Found::State;

Found missing(std::string problem) {
  return {State::missing, std::move(problem), {}, {}};
}

Found assess(const Runtime& runtime, const fs::path& program, const Facts& facts) {
  for (const auto& package : runtime.packages) {
    if (!runtime.family->has_package(facts, package))
      return missing(fmt::format("{} lacks {}", program.string(), package));
  }
  Found found{State::found, "", is_shim(program) ? facts.executable : program, facts};
  if (runtime.version && runtime.version->patch && facts.release != runtime.version->text()) {
    found.state = State::stand_in;
    found.problem =
        fmt::format("{} {} stands in for {}", runtime.family->title, facts.release, runtime.version->text());
  }
  return found;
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

Variables standard_variables() {
  Variables variables = {{"PATH", environment_variable("PATH")},
                         {"LANG", "C.UTF-8"},
                         {"TZ", "UTC"},
                         {"NO_COLOR", "1"},
                         {"TERM", "dumb"}};
  for (const auto& family : all_families())
    variables.insert(family.environment.begin(), family.environment.end());
  return variables;
}

Found Finder::find_named(const Runtime& runtime, const Variables& variables) {
  const Family& family = *runtime.family;
  const std::string name = runtime.path.empty() ? runtime.command.front() : runtime.path.string();
  const auto program = resolve_program(root_, name, variables.at("PATH"));
  if (!program || !is_executable(*program)) return missing(fmt::format("there is no program {}", name));
  const auto facts = cache_.ask(family, {*program}, variables).front();
  if (!facts) return missing(fmt::format("{} is not a working {}", program->string(), family.title));
  if (runtime.version && facts->version.without_patch() != runtime.version->without_patch()) {
    fail("{0}: declared as {1} {2}, but {3} is {1} {4}", runtime.place, family.title, runtime.version->text(),
         name, facts->release);
  }
  return assess(runtime, *program, *facts);
}

Found Finder::search(const Runtime& runtime, const Variables& variables) {
  const Family& family = *runtime.family;
  Found best = missing(fmt::format("{} {}{}{} is not installed", family.title, runtime.version->text(),
                                   runtime.packages.empty() ? "" : " with ", join(runtime.packages)));
  const auto consider = [&](const std::vector<fs::path>& programs) {
    const auto answers = cache_.ask(family, programs, variables);
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const auto& facts = answers[i];
      if (!facts || !facts->is_standard || facts->version.without_patch() != runtime.version->without_patch())
        continue;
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

Found Finder::find(const Runtime& runtime, const Variables& variables) {
  if (runtime.family != nullptr)
    return runtime.is_installable() ? search(runtime, variables) : find_named(runtime, variables);
  const std::string& name = runtime.command.front();
  const bool per_probe = contains(name, "{file}") || contains(name, "{id}");
  const auto program = per_probe ? std::nullopt : resolve_program(root_, name, variables.at("PATH"));
  if (program && is_executable(*program)) return {State::found, "", *program, {}};
  // A program of the lab's own is not something to install: if it is absent, its probes are in error.
  const bool of_the_lab = per_probe || (program && is_inside(*program, root_));
  if (!of_the_lab) return missing(fmt::format("there is no program {}", name));
  return {State::found, "", program.value_or(""), {}};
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

#include "runtime/installer.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "process/pool.hpp"
#include "runtime/places.hpp"
#include "runtime/releases.hpp"

namespace labrun {
namespace {

using Problem = std::optional<std::string>;

constexpr double install_timeout = 3600;

using Arguments = std::vector<std::string>;

struct Log : OutputSink {
  bool receive(std::string_view bytes) override {
    text += bytes;
    return true;
  }

  std::string_view last_line() const {
    const std::string_view all = trim(text);
    return trim(all.substr(all.find_last_of("\r\n") + 1));
  }

  std::string text;
};

Problem run_step(Arguments argv, const Arguments& more, const InstallProgress& progress) {
  argv.insert(argv.end(), more.begin(), more.end());
  const Stopwatch stopwatch;
  Log log;
  Pool pool;
  const Command command{argv, whole_environment(), pool.scratch(), install_timeout};
  pool.start(command, log);
  std::optional<Pool::Ended> ended;
  while (!(ended = pool.wait(false, Pool::Clock::now() + std::chrono::milliseconds(500))))
    progress(fmt::format("{:.0f}s  {}", stopwatch.seconds(), printable(log.last_line())));
  if (ended->outcome.succeeded()) return std::nullopt;
  // Told to be quiet, micromamba keeps the cause to itself. So the tools talk, and their last words are
  // shown.
  constexpr std::size_t most_lines = 20;
  const auto lines = split_lines(trim(log.text));
  std::string problem =
      fmt::format("{} {}", fs::path(argv[0]).filename().string(), describe(ended->outcome, command));
  for (const auto line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    problem += fmt::format("\n{}", line);
  }
  return problem;
}

// Of the family's entries that end in "before VERSION", only the first that holds is wanted.
Arguments conda_packages(const Runtime& runtime) {
  constexpr std::string_view condition = " before ";
  Arguments packages;
  bool has_chosen = false;
  for (const auto& entry : runtime.family->conda) {
    const std::size_t at = entry.find(condition);
    if (at == std::string::npos || (runtime.version < Version::parse(entry.substr(at + condition.size())) &&
                                    !std::exchange(has_chosen, true))) {
      packages.push_back(entry.substr(0, at));
    }
  }
  return packages;
}

Problem install_with_conda(const fs::path& tool, const Runtime& runtime, const fs::path& folder,
                           const InstallProgress& progress) {
  Arguments wanted = conda_packages(runtime);
  wanted.front() += (runtime.version->is_full() ? "==" : "=") + runtime.version->text();
  std::ranges::copy(texts_of(runtime.packages), std::back_inserter(wanted));
  return run_step(
      {tool, "create", "--yes", "--prefix", folder, "--override-channels", "--channel", "conda-forge"},
      wanted, progress);
}

// uv names the folder of a download itself, so `bin/python3` is made a link into it. A link to the whole of
// `bin` would not do: Python finds its library by following the link of the program alone.
Problem install_with_uv(const fs::path& tool, const Runtime& runtime, const fs::path& folder,
                        const InstallProgress& progress) {
  const fs::path program = fs::path("bin") / runtime.family->programs.front();
  if (auto problem = run_step({tool, "python", "install", "--no-bin", "--install-dir", folder},
                              {runtime.version->text()}, progress)) {
    return problem;
  }
  for (const auto& download : list_folder(folder)) {
    if (!fs::is_symlink(download) && is_executable(download / program)) {
      fs::create_directory(folder / "bin");
      fs::create_symlink(".." / download.filename() / program, folder / program);
      break;
    }
  }
  if (runtime.packages.empty()) return std::nullopt;
  return run_step({tool, "pip", "install", "--break-system-packages", "--python", folder / program},
                  texts_of(runtime.packages), progress);
}

Problem verify(const Runtime& runtime, const std::optional<Facts>& facts, const fs::path& program) {
  const std::string_view title = runtime.family->title;
  if (!facts) return fmt::format("the installer left no working {} at {}", title, program.string());
  if (!runtime.version->covers(facts->version)) {
    return fmt::format("the installer gave {} {}", title, facts->release);
  }
  if (!facts->is_standard)
    return fmt::format("the installer gave a {} that is not the standard build", title);
  for (const auto& package : runtime.packages) {
    Runtime with_one = runtime;
    with_one.packages = {package};
    if (assess(with_one, program, *facts).state == Found::State::missing)
      return fmt::format("the installer did not give {}", package.text());
  }
  return std::nullopt;
}

// The lab's choice of uv leaves the families that uv does not know to conda.
Arguments installers_for(const Runtime& runtime) {
  const bool may_be_uv = runtime.family->uv_installs && runtime.installer != InstallerKind::conda;
  if (may_be_uv && runtime.installer == InstallerKind::uv) return {"uv"};
  Arguments names = {"micromamba", "mamba", "conda"};
  if (may_be_uv) names.emplace_back("uv");
  return names;
}

}  // namespace

std::optional<fs::path> find_installer(const Runtime& runtime) {
  for (const auto& name : installers_for(runtime)) {
    if (auto program = find_program(name)) return program;
  }
  return std::nullopt;
}

std::string no_installer_advice(const Runtime& runtime) {
  Arguments names = installers_for(runtime);
  const std::string last = names.back();
  names.pop_back();
  const std::string_view title = runtime.family->title;
  if (names.empty()) return fmt::format("this lab installs {} with {}, which is not on PATH", title, last);
  return fmt::format(
      "labrun installs {0} with {1} or {2}, and none of them is on PATH; install one of them, or install {0} "
      "yourself",
      title, join(names), last);
}

Problem install_runtime(const Runtime& runtime, FactsCache& cache, const InstallProgress& progress) {
  const auto installer = find_installer(runtime);
  if (!installer) return no_installer_advice(runtime);
  const fs::path folder = install_folder(runtime);
  const fs::path program = folder / "bin" / runtime.family->programs.front();
  const auto ask = [&] { return cache.ask(*runtime.family, {program}, standard_variables(runtime)).front(); };
  std::error_code error;
  fs::create_directories(folder.parent_path(), error);
  if (error) fail("cannot install into {}: {}", folder.parent_path().string(), error.message());
  const Descriptor lock = lock_folder(folder.parent_path());
  if (fs::exists(completion_mark(folder)) && !verify(runtime, ask(), program)) return std::nullopt;

  // An environment holds its own path, so it cannot be made elsewhere and moved into place.
  remove_file(completion_mark(folder));
  remove_tree(folder);
  const auto install = installer->filename() == "uv" ? install_with_uv : install_with_conda;
  if (const auto problem = install(*installer, runtime, folder, progress)) {
    remove_tree(folder);
    return explain_unavailable(runtime).value_or(*problem);
  }
  const auto facts = ask();
  if (auto problem = verify(runtime, facts, program)) {
    remove_tree(folder);
    return problem;
  }
  // This only saves time later, so it may fail.
  if (const auto finish = runtime.family->finishing_step) run_step({program}, finish(*facts), progress);
  replace_file(completion_mark(folder), "");
  return std::nullopt;
}

Found obtain_runtime(const Runtime& runtime, Finder& finder, const std::function<void()>& announce,
                     const InstallProgress& progress) {
  Found found = finder.find(runtime);
  if (found.state == Found::State::found || !runtime.is_installable()) return found;
  if (find_installer(runtime)) announce();
  if (const auto problem = install_runtime(runtime, finder.cache(), progress))
    return {Found::State::missing, *problem};
  return finder.find(runtime);
}

}  // namespace labrun

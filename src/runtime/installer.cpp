#include "runtime/installer.hpp"

#include <span>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "process/capture.hpp"
#include "runtime/finder.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

using Problem = std::optional<std::string>;

constexpr double install_timeout = 3600;

Problem run_step(std::vector<std::string> argv, const std::vector<std::string>& more = {}) {
  argv.insert(argv.end(), more.begin(), more.end());
  const Captured step = capture({argv, whole_environment(), {}, install_timeout});
  if (step.failure.empty()) return std::nullopt;
  // Told to be quiet, micromamba keeps the cause to itself. So the tools talk, and their last words are
  // shown.
  constexpr std::size_t most_lines = 20;
  const auto lines = split_lines(trim(step.output));
  std::string problem = fmt::format("{} {}", fs::path(argv[0]).filename().string(), step.failure);
  for (const auto line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    problem += fmt::format("\n{}", line);
  }
  return problem;
}

Problem install_with_conda(const fs::path& tool, const Runtime& runtime, const fs::path& folder) {
  const std::string wanted = fmt::format("{}{}{}", runtime.family->name, runtime.version->patch ? "==" : "=",
                                         runtime.version->text());
  return run_step({tool, "create", "--yes", "--prefix", folder, "--override-channels", "--channel",
                   "conda-forge", wanted},
                  runtime.packages);
}

// uv names the folder of a download itself, so `bin/python3` is made a link into it. A link to the whole of
// `bin` would not do: Python finds its library by following the link of the program alone.
Problem install_with_uv(const fs::path& tool, const Runtime& runtime, const fs::path& folder) {
  if (auto problem = run_step(
          {tool, "python", "install", "--no-bin", "--install-dir", folder, runtime.version->text()})) {
    return problem;
  }
  for (const auto& download : list_folder(folder)) {
    if (!fs::is_symlink(download) && is_executable(download / "bin/python3")) {
      fs::create_directory(folder / "bin");
      fs::create_symlink(".." / download.filename() / "bin/python3", folder / "bin/python3");
      break;
    }
  }
  if (runtime.packages.empty()) return std::nullopt;
  return run_step({tool, "pip", "install", "--break-system-packages", "--python", folder / "bin/python3"},
                  runtime.packages);
}

Problem verify(const Runtime& runtime, const std::optional<Facts>& facts, const fs::path& program) {
  const std::string_view title = runtime.family->title;
  if (!facts) return fmt::format("the installer left no working {} at {}", title, program.string());
  if ((runtime.version->patch ? facts->version : facts->version.without_patch()) != *runtime.version) {
    return fmt::format("the installer gave {} {}", title, facts->release);
  }
  if (!facts->is_standard)
    return fmt::format("the installer gave a {} that is not the standard build", title);
  for (const auto& package : runtime.packages) {
    if (!runtime.family->has_package(*facts, package))
      return fmt::format("the installer did not give {}", package);
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_installer() {
  for (const char* name : {"micromamba", "mamba", "conda", "uv"}) {
    if (auto program = find_program(name)) return program;
  }
  return std::nullopt;
}

Problem install_runtime(const fs::path& installer, const Runtime& runtime, FactsCache& cache) {
  const fs::path folder = install_folder(runtime);
  const fs::path program = folder / "bin" / runtime.family->programs.front();
  const auto ask = [&] { return cache.ask(*runtime.family, {program}, standard_variables()).front(); };
  std::error_code error;
  fs::create_directories(folder.parent_path(), error);
  if (error) fail("cannot install into {}: {}", folder.parent_path().string(), error.message());
  const Descriptor lock = lock_folder(folder.parent_path());
  if (fs::exists(completion_mark(folder)) && !verify(runtime, ask(), program)) return std::nullopt;

  // An environment holds its own path, so it cannot be made elsewhere and moved into place.
  remove_file(completion_mark(folder));
  remove_tree(folder);
  Problem problem = installer.filename() == "uv" ? install_with_uv(installer, runtime, folder)
                                                 : install_with_conda(installer, runtime, folder);
  if (!problem) problem = verify(runtime, ask(), program);
  if (problem) {
    remove_tree(folder);
  } else {
    run_step({program}, runtime.family->finishing_step(*ask()));  // it only saves time later, so it may fail
    replace_file(completion_mark(folder), "");
  }
  return problem;
}

}  // namespace labrun

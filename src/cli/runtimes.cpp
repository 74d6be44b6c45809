#include <algorithm>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "report/diff_view.hpp"
#include "report/json.hpp"
#include "runtime/installer.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

using State = Found::State;

std::vector<const Runtime*> selected_runtimes(const Lab& lab, const Options& options) {
  std::vector<std::string> names = options.runtimes;
  names.insert(names.end(), options.operands.begin(), options.operands.end());
  for (const auto& name : names) lab.runtime_named(name);
  std::vector<const Runtime*> runtimes;
  for (const auto& runtime : lab.runtimes) {
    if (names.empty() || has(names, runtime.name)) runtimes.push_back(&runtime);
  }
  return runtimes;
}

}  // namespace

int runtimes_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  const auto runtimes = selected_runtimes(lab, options);
  Finder finder(lab.root);
  std::vector<Found> finds;
  std::size_t width = 0;
  for (const auto* runtime : runtimes) {
    finds.push_back(finder.find(*runtime));
    width = std::max(width, display_width(runtime->name));
  }
  if (!options.json.empty()) write_report(lab, options.json, runtimes_json(runtimes, finds), console);
  if (options.json == "-") return exit_passed;

  const Style& style = console.style();
  bool installable = false;
  for (std::size_t i = 0; i < runtimes.size(); ++i) {
    const Found& found = finds[i];
    std::string where =
        found.program.empty()
            ? join(runtimes[i]->build.empty() ? runtimes[i]->command : runtimes[i]->build, " ")
            : found.program.string();
    for (const auto& package : found.packages) where += fmt::format(", {} {}", package.name, package.version);
    if (found.told && !found.told->name.empty())
      where += fmt::format(", {} {}", found.told->name, found.told->version);
    if (!found.problem.empty()) where += ": " + found.problem;
    if (found.state == State::missing) where = found.problem;
    console.print(
        fmt::format("{}  {}  {}  {}\n", style.bold(pad(runtimes[i]->name, width)),
                    style.paint(found.state == State::found ? "32" : "33", pad(name_of(found.state), 8)),
                    pad(found.version(), 7), style.dim(printable(where))));
    installable = installable || (found.state != State::found && runtimes[i]->is_installable());
  }
  if (installable) console.print("\n`labrun runtimes install` fetches the pinned runtimes\n");
  return exit_passed;
}

int install_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  Finder finder(lab.root);
  std::vector<const Runtime*> wanted;
  std::vector<std::string> problems;
  int status = exit_passed;
  for (const auto* runtime : selected_runtimes(lab, options)) {
    const Found found = finder.find(*runtime);
    if (found.state == State::found) continue;
    if (runtime->is_installable()) {
      wanted.push_back(runtime);
      problems.push_back(fmt::format("\n  {}: {}", runtime->name, found.problem));
    } else if (!runtime->place.empty()) {
      console.print(printable(fmt::format("{} is yours to install: {}\n", runtime->name, found.problem)));
      status = exit_misuse;
    }
  }
  const auto helpless =
      std::ranges::find_if(wanted, [](const Runtime* one) { return !find_installer(*one); });
  if (helpless != wanted.end()) fail("{}:{}", no_installer_advice(**helpless), join(problems, ""));
  if (wanted.empty() && status == exit_passed) console.print("every runtime is installed\n");

  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const Runtime& runtime = *wanted[i];
    console.print(fmt::format("[{}/{}] installing {} with {}: {}\n", i + 1, wanted.size(), runtime.name,
                              find_installer(runtime)->filename().string(), runtime.wanted()));
    const Stopwatch stopwatch;
    const auto progress = [&](const std::string& text) { console.progress("      " + text); };
    if (const auto problem = install_runtime(runtime, finder.cache(), progress)) {
      console.print(indent(console.style().red("failed: ") + printable(*problem), "      "));
      status = exit_misuse;
    } else {
      console.print(fmt::format("      {} in {:.1f}s: {}\n", console.style().green("done"),
                                stopwatch.seconds(), install_folder(runtime).string()));
    }
  }
  return status;
}

}  // namespace labrun

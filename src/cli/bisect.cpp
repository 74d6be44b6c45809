#include "engine/bisect.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "compare/diff.hpp"
#include "lab/select.hpp"
#include "report/diff_view.hpp"

namespace labrun {
namespace {

Version parse_release(const std::string& text) {
  const auto version = Version::parse(text);
  if (!version) fail("\"{}\" is not a version like 3.11 or 3.11.3", text);
  return *version;
}

std::string render_boundary(const Bisection& found, const Bisection::Boundary& boundary, const Style& style) {
  std::vector<std::string> between;
  for (const auto& [release, reason] : found.unavailable) {
    if (boundary.before < release && release < boundary.after) between.push_back(release.text());
  }
  const std::string doubt =
      between.empty() ? "" : fmt::format(", or at {}, which could not be had", join(between, " or "));
  const std::string source = fmt::format("from {} to {}", boundary.before.text(), boundary.after.text());
  return fmt::format("\n{}{}\n{}", style.bold("the output changes at " + boundary.after.text()), doubt,
                     indent(render_diff(boundary.diff, source, style), "    "));
}

}  // namespace

int bisect_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  const auto probes = select_probes(lab, options.operands[0]);
  if (probes.size() != 1)
    fail("bisect takes one probe, and \"{}\" names {}", options.operands[0], probes.size());
  if (options.runtimes.size() > 1) fail("bisect takes one --runtime");
  const Runtime& model =
      options.runtimes.empty() ? *probes[0]->primary : lab.runtime_named(options.runtimes[0]);
  // An install is slow and stays on the disk, so it is on record in a log too.
  const auto on_install = [&](const Version& release) {
    console.print(fmt::format("installing {} {}\n", model.family->title, release.text()));
  };
  const Bisection found =
      bisect_releases(lab, *probes[0], model, parse_release(options.operands[1]),
                      parse_release(options.operands[2]), run_options(options, console), on_install);

  const Style& style = console.style();
  std::string_view previous_reason;
  for (const auto& [release, reason] : found.unavailable) {
    const bool repeated = reason == std::exchange(previous_reason, reason);
    console.print(fmt::format("{} {}, which could not be had\n{}", style.yellow("stepped over"),
                              release.text(), repeated ? "" : indent(printable(reason), "    ")));
  }
  std::vector<std::string> tried;
  tried.reserve(found.tried.size());
  for (const auto& release : found.tried) tried.push_back(release.text());
  if (tried.size() < 2)
    fail("there is nothing to compare: {} could be run", tried.empty() ? "no release" : "only " + tried[0]);
  console.print(fmt::format("tried {}\n", join(tried)));
  for (const auto& boundary : found.boundaries) console.print(render_boundary(found, boundary, style));
  if (found.boundaries.empty())
    console.print(fmt::format("\nthe output is the same from {} to {}\n", tried.front(), tried.back()));
  if (!found.constant_failure) return exit_passed;
  console.print(fmt::format("\n{}\n{}", style.red("the probe failed on every release, last with:"),
                            indent(last_lines(*found.constant_failure), "    ")));
  return exit_failed;
}

}  // namespace labrun

#include "engine/bisect.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "lab/select.hpp"
#include "report/bisect_view.hpp"

namespace labrun {
namespace {

Version parse_release(const std::string& text) {
  const auto version = Version::parse(text);
  if (!version) fail("\"{}\" is not a version like 22, 3.11 or 3.11.3", text);
  return *version;
}

}  // namespace

int bisect_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  const auto probes = select_probes(lab, options.operands[0]);
  if (probes.size() != 1)
    fail("bisect takes one probe, and \"{}\" names {}", options.operands[0], probes.size());
  if (options.runtimes.size() > 1) fail("bisect takes one --runtime");
  const ReleaseRange range{options.runtimes.empty() ? model_for(*probes[0], options.package)
                                                    : lab.runtime_named(options.runtimes[0]),
                           options.package, parse_release(options.operands[1]),
                           parse_release(options.operands[2])};
  // An install is slow and stays on the disk, so it is on record in a log too.
  const auto on_install = [&](const Runtime& runtime) {
    console.print("installing " + runtime.wanted() + "\n");
  };
  const Bisection found = bisect_releases(lab, *probes[0], range, run_options(options, console), on_install);

  console.print(render_unavailable(found, console.style()));
  if (found.tried.size() < 2) {
    fail("there is nothing to compare: {} could be run",
         found.tried.empty() ? "no release" : "only " + found.tried[0].text());
  }
  console.print(render_bisection(found, console.style()));
  return found.constant_failure ? exit_failed : exit_passed;
}

}  // namespace labrun

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "lab/select.hpp"
#include "report/json.hpp"
#include "report/results_view.hpp"

namespace labrun {

int list_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  for (const auto& name : options.runtimes) lab.runtime_named(name);
  std::vector<const Probe*> probes;
  if (!lab.probes.empty() || !options.operands.empty()) probes = select_probes(lab, options.operands);
  std::erase_if(probes, [&](const Probe* probe) {
    return !options.runtimes.empty() && std::ranges::none_of(probe->runtimes, [&](const Runtime* runtime) {
      return has(options.runtimes, runtime->name);
    });
  });
  const auto stale = stale_goldens(lab);
  if (!options.json.empty()) write_report(lab, options.json, list_json(lab, probes, stale), console);
  if (options.json == "-") return exit_passed;

  const Style& style = console.style();
  std::size_t width = 0;
  for (const auto* probe : probes) width = std::max(width, display_width(probe->id));
  std::string out = probes.empty() ? "there are no probes\n" : "";
  for (const auto* probe : probes) {
    std::vector<std::string> names;
    names.reserve(probe->runtimes.size());
    for (const auto* runtime : probe->runtimes) {
      const Settings& settings = probe->settings_on(*runtime);
      names.push_back(runtime->name +
                      (!settings.skip.empty() ? " (skip)" : (settings.xfail.empty() ? "" : " (xfail)")));
    }
    out += fmt::format("{}  {}\n", pad(probe->id, width), style.dim(join(names, " ")));
  }
  for (const auto& file : lab.untaken) {
    out += fmt::format("{} {}\n", style.yellow("no runtime takes"),
                       printable(lab.relative(lab.probes_dir / file)));
  }
  console.print(out + render_stale(stale, style));
  return exit_passed;
}

}  // namespace labrun

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "engine/check.hpp"
#include "engine/watch.hpp"
#include "lab/select.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

std::string name_files(const std::set<fs::path>& files, const fs::path& root) {
  const std::string first = files.begin()->lexically_relative(root);
  return printable(files.size() == 1 ? first : fmt::format("{} and {} more", first, files.size() - 1));
}

void check_probes(const Lab& lab, const std::vector<const Probe*>& probes, Watch& watch,
                  const Options& options, Console& console) {
  const Stopwatch stopwatch;
  auto jobs = plan_jobs(lab, probes);
  std::erase_if(jobs, [&](const Job& job) {
    return !options.runtimes.empty() && !has(options.runtimes, job.runtime->name);
  });
  const auto stale = stale_goldens(lab);
  if (jobs.empty()) return console.print(render_stale(stale, console.style()) + "no probe is affected\n");
  const Coverage coverage = usual_coverage(options);
  const RunOptions run = run_options(options, console);
  ready_jobs(jobs, coverage.leniency(), run.progress);
  watch.add_runtimes(jobs);

  ResultsView view(jobs, console.style(), options.explain);
  std::vector<Result> results;
  for (Check check(jobs, run, {.attempt = {.explain = options.explain}}); auto result = check.next();) {
    if (is_worth_a_line(results.emplace_back(std::move(*result)), options.quiet))
      console.print(view.render(results.back()));
  }
  report_results(lab, results, stale, coverage, stopwatch.seconds(), options, console);
}

}  // namespace

int watch_command(const Options& options, Console& console) {
  const Style& style = console.style();
  Watch watch(lab_folder(options));
  for (bool is_first = true;; is_first = false) {
    bool is_misuse = false;
    try {
      const Lab lab = open_lab(options);
      // A selector that is wrong from the start is a typing error. Later, its probe may be about to return.
      is_misuse = is_first;
      if (!options.operands.empty() || !options.runtimes.empty()) plan_selection(lab, options);
      is_misuse = false;
      check_probes(lab, watch.affected(lab, select_probes(lab, options.operands)), watch, options, console);
    } catch (const std::exception& error) {
      const auto* const own = dynamic_cast<const Error*>(&error);
      if (is_misuse || (own != nullptr && own->signal != 0)) throw;
      console.print(style.red(printable(error.what())) + "\n");
      watch.forget_lab();
    }
    if (const auto written = watch.end_check(); !written.empty()) {
      console.print(fmt::format("{} changed during each check, so that starts no further one\n",
                                name_files(written, watch.root())));
    }
    console.print(style.dim("watching for changes; Ctrl-C ends it") + "\n");
    console.flush();
    console.print("\n" + style.bold("changed: " + name_files(watch.wait(), watch.root())) + "\n");
  }
}

}  // namespace labrun

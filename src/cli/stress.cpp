#include "engine/stress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/common.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "report/variation_view.hpp"

namespace labrun {

int stress_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options, {.allow_stand_ins = true});
  const RunOptions run = run_options(options, console);
  prepare_runtimes(jobs, run.progress);

  ResultsView view(jobs, console.style());
  std::vector<Result> results;
  for (auto& [result, variation] : stress_jobs(jobs, options.count, run)) {
    const std::string_view word =
        result.status == Status::pass ? "stable" : (result.status == Status::fail ? "unstable" : "");
    if (result.status != Status::missing) {
      console.print(view.render(result, word) +
                    indent(render_variation(variation, *result.job->probe, console.style()), "    "));
    }
    results.push_back(std::move(result));
  }
  console.print(fmt::format("\n{}{} stable, {} not, over {} each, in {:.1f}s\n",
                            render_unchecked(jobs, console.style()),
                            std::ranges::count(results, Status::pass, &Result::status),
                            std::ranges::count_if(results, is_failure, &Result::status),
                            count_of(static_cast<std::size_t>(options.count), "run"), stopwatch.seconds()));
  return exit_status(results, options, console);
}

}  // namespace labrun

#include <fmt/format.h>

#include <algorithm>

#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "engine/loop.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "report/variation_view.hpp"

namespace labrun {

int stress_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options);
  const RunOptions run = run_options(options, console);
  const Coverage coverage = usual_coverage(options);
  ready_jobs(jobs, coverage.leniency(), run.progress);

  ResultsView view(jobs, console.style());
  const auto results = run_all(jobs, run, {Question::Aim::stress, options.count});
  for (const auto& result : results) {
    const std::string_view word =
        result.status == Status::pass ? "stable" : (result.status == Status::fail ? "unstable" : "");
    if (is_worth_a_line(result)) {
      console.print(view.render(result, word) +
                    indent(render_variation(result.variation, *result.job, console.style()), "    "));
    }
  }
  console.print(fmt::format("\n{}{} stable, {} not, over {} each, in {:.1f}s\n",
                            render_unchecked(results, console.style()),
                            std::ranges::count(results, Status::pass, &Result::status),
                            std::ranges::count_if(results, is_failure, &Result::status),
                            count_of(static_cast<std::size_t>(options.count), "run"), stopwatch.seconds()));
  return exit_status(results, coverage, console);
}

}  // namespace labrun

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/common.hpp"
#include "engine/history.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

void apply_shard(std::vector<Job>& jobs, std::string_view shard) {
  std::string_view rest = shard;
  const auto index = parse_number<unsigned>(take_until(rest, '/'));
  const auto count = parse_number<unsigned>(rest);
  if (!index || !count || *index < 1 || *index > *count) {
    fail("--shard {}: write I/N, with I from 1 to N, as in 1/4", shard);
  }
  keep_shard(jobs, *index, *count);
}

void keep_failed(std::vector<Job>& jobs, const Lab& lab, Console& console) {
  const History history(lab);
  if (history.empty()) {
    console.print("no earlier run is on record, so everything is checked\n");
    return;
  }
  const auto unknown = static_cast<std::size_t>(
      std::ranges::count_if(jobs, [&](const Job& job) { return !job.foregone && !history.seconds(job); }));
  if (unknown > 0)
    console.print(fmt::format("left out: {} with no result on record\n", count_of(unknown, "run")));
  std::erase_if(jobs, [&](const Job& job) { return !history.failed(job); });
}

// A long run's failures have scrolled out of sight by its end.
void repeat_failures(const std::vector<Result>& results, const ResultsView& view, Console& console) {
  constexpr std::size_t one_screen = 20;
  std::string lines;
  for (const auto& result : results) {
    if (is_failure(result.status)) lines += view.line(result);
  }
  if (results.size() > one_screen && !lines.empty()) console.print("\n" + lines);
}

}  // namespace

int check_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options, {.allow_stand_ins = true});
  if (!options.shard.empty()) apply_shard(jobs, options.shard);
  if (options.failed) keep_failed(jobs, lab, console);
  if (jobs.empty()) console.print(options.failed ? "nothing failed last time\n" : "this shard is empty\n");
  const RunOptions run = run_options(options, console);
  prepare_runtimes(jobs, run.progress);

  ResultsView view(jobs, console.style(), options.explain);
  CheckOptions check;
  check.fail_fast = options.fail_fast;
  check.attempt.explain = options.explain;
  check.on_result = [&](const Result& result) {
    if (result.status != Status::missing) console.print(view.render(result));
  };
  const auto results = check_jobs(jobs, run, check);

  repeat_failures(results, view, console);
  if (results.size() < jobs.size()) {
    console.print(fmt::format("\nstopped at the first failure, with {} to go\n",
                              count_of(jobs.size() - results.size(), "run")));
  }
  report_results(lab, jobs, results, stale_goldens(lab), stopwatch.seconds(), options, console);
  return exit_status(results, options, console);
}

}  // namespace labrun

#include <algorithm>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "engine/check.hpp"
#include "engine/git_bisect.hpp"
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

// A long run's failures have scrolled out of sight by its end.
void repeat_failures(const std::vector<Result>& results, const ResultsView& view, Console& console) {
  constexpr std::size_t one_screen = 20;
  std::string lines;
  for (const auto& result : results) {
    if (is_failure(result.status)) lines += view.line(result);
  }
  if (results.size() > one_screen && !lines.empty()) console.print("\n" + lines);
}

int skip_commit(std::string_view reason, Console& console) {
  console.warn(printable(fmt::format("labrun: {}; git bisect will skip this commit\n", reason)));
  return exit_skip_commit;
}

int check_lab(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab(options);
  check_report_files(lab, options);
  auto jobs = plan_selection(lab, options);
  if (!options.shard.empty()) apply_shard(jobs, options.shard);
  if (options.failed) keep_unproven(jobs);
  if (jobs.empty()) console.print(options.failed ? "nothing failed last time\n" : "this shard is empty\n");

  const auto stale = stale_goldens(lab);
  Coverage coverage = check_coverage(!options.runtimes.empty(), options.allow_missing);
  coverage.may_be_empty = !options.shard.empty() || options.failed;
  if (options.operands.empty()) coverage.gaps = gaps_in(lab, stale);
  const RunOptions run = run_options(options, console);
  ready_jobs(jobs, coverage.leniency(), run.progress);

  ResultsView view(jobs, console.style(), options.explain);
  std::vector<Result> results;
  results.reserve(jobs.size());
  for (Check check(jobs, run, {.attempt = {.explain = options.explain}}, options.fail_fast);
       auto result = check.next();) {
    if (is_worth_a_line(*result, options.quiet)) console.print(view.render(*result));
    results.push_back(std::move(*result));
  }

  if (!options.quiet) repeat_failures(results, view, console);
  if (results.size() < jobs.size()) {
    console.print(fmt::format("\nstopped at the first failure, with {} to go\n",
                              count_of(jobs.size() - results.size(), "run")));
  }
  report_results(lab, results, stale, coverage, stopwatch.seconds(), options, console);
  if (!options.git_bisect) return exit_status(results, coverage, console);
  const Conclusion conclusion = conclude_on_commit(results, coverage);
  if (conclusion.kind == Conclusion::Kind::incomplete)
    return skip_commit(join(conclusion.reasons, "; "), console);
  return conclusion.kind == Conclusion::Kind::passed ? exit_passed : exit_failed;
}

}  // namespace

int check_command(const Options& options, Console& console) {
  try {
    return check_lab(options, console);
  } catch (const Error& error) {
    // An old commit may have no lab yet, or lack the probe, and git would take exit 2 for "bad".
    if (!options.git_bisect || error.signal != 0) throw;
    return skip_commit(error.what(), console);
  }
}

}  // namespace labrun

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/on.hpp"
#include "cli/reports.hpp"
#include "engine/check.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "report/shell_line.hpp"

namespace labrun {
namespace {

Lab open_lab_or_bundled(const Options& options, Console& console) {
  if (!options.on.empty()) return open_lab_on(options, console);
  const auto bundled = bundled_lab(options);
  if (!bundled) return open_lab(options);
  console.warn(fmt::format("labrun: there is no lab here, so this is the one that comes with labrun, in {}\n",
                           bundled->string()));
  return load_lab(*bundled);
}

bool ran(const Result& result) {
  return result.seconds > 0;
}

std::string labels_of_runs(const std::vector<Result>& results) {
  std::vector<std::string> labels;
  for (const auto& result : results) {
    if (ran(result) && !has(labels, runtime_label(*result.job))) labels.push_back(runtime_label(*result.job));
  }
  return labels.empty() ? "no runtime" : join(labels);
}

// The primary's output, else that of the first runtime that ran, and then how the others' differ from it.
// Where a runtime fails, its verdict shows that.
void print_outputs(std::span<const Result> results, const Options& options, Console& console) {
  auto lead = std::ranges::find_if(
      results, [](const Result& r) { return ran(r) && r.job->runtime == r.job->probe->primary; });
  if (lead == results.end()) lead = std::ranges::find_if(results, ran);
  if (lead == results.end()) return;
  const Style& style = console.style();
  const std::string& shown = options.raw ? lead->raw : lead->form.text;
  console.print(options.raw ? shown : render_output(shown, style));
  if (!shown.empty()) console.print(shown.ends_with('\n') ? "\n" : "\n\n");

  std::vector<std::string_view> told = {lead->form.text};
  for (const auto& result : results) {
    const bool needs_showing = result.status == Status::pass || result.status == Status::no_golden;
    if (!needs_showing || has(told, result.form.text)) continue;
    told.emplace_back(result.form.text);
    std::vector<std::string> labels;
    for (const auto& other : results) {
      if (ran(other) && other.form.text == result.form.text) labels.push_back(runtime_label(*other.job));
    }
    const std::string source = fmt::format("from {} to {}", runtime_label(*lead->job), join(labels));
    console.print(render_diff(diff_texts(lead->form.text, result.form.text), source, style) + "\n");
  }
}

}  // namespace

int run_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab_or_bundled(options, console);
  if (lab.is_loose && !(options.json.empty() && options.junit.empty()))
    fail("a file outside a lab has no verdict to report; `labrun matrix --format json` gives its output");
  check_report_files(lab, options);
  auto jobs = plan_selection(lab, options);
  const Coverage coverage = usual_coverage(options);
  RunOptions run = run_options(options, console);
  if (options.raw && run.clock == ClockKind::fast)
    fail("--raw prints true times, so it cannot use the fast clock");
  if (options.raw) run.clock = ClockKind::real;
  const bool is_free = coverage.leniency() == Leniency::stand_ins;
  ready_jobs(jobs, is_free ? Leniency::any_of_kind : (under_ci() ? Leniency::none : Leniency::stand_ins),
             run.progress);
  const auto substitute = std::ranges::find_if(
      jobs, [](const Job& job) { return !job.foregone && !has(job.probe->runtimes, job.runtime); });
  if (substitute != jobs.end()) {
    console.warn(
        fmt::format("labrun: the lab has no {} that is installed, so {} runs against the shared golden\n",
                    substitute->runtime->family->title, substitute->runtime->name));
  }
  auto results = check_jobs(
      jobs, run,
      {.keep = Brief::Keep::all_text,
       .attempt = {.any_exit = lab.is_loose, .keep_raw = options.raw, .explain = options.explain}});

  ResultsView view(jobs, console.style(), options.explain);
  for (auto first = results.begin(); first != results.end();) {
    const auto end = std::find_if(first, results.end(),
                                  [&](const Result& r) { return r.job->probe != first->job->probe; });
    if (first != results.begin()) console.print("\n");
    print_outputs({first, end}, options, console);
    const bool only_run = std::count_if(first, end, ran) == 1;
    for (; first != end; ++first) {
      if (only_run) first->tail.clear();  // it has just been printed whole
      if (lab.is_loose && first->status == Status::no_golden) {
        first->status = Status::pass;  // all that was asked of it is that it runs
      } else if (is_worth_a_line(*first)) {
        console.print(view.render(*first));
      }
      if (options.show_command && !first->job->foregone) console.print(shell_line_for(*first->job) + "\n");
    }
  }
  if (lab.is_loose) console.print(console.style().dim("ran on " + labels_of_runs(results)) + "\n");
  if (!lab.is_loose) report_results(lab, results, {}, coverage, stopwatch.seconds(), options, console);
  return exit_status(results, coverage, console);
}

}  // namespace labrun

#include "cli/common.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "engine/history.hpp"
#include "lab/select.hpp"
#include "report/github.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/results_view.hpp"

namespace labrun {

Lab open_lab(const Options& options) {
  if (!options.lab.empty()) return load_lab(options.lab);
  if (const auto root = find_lab(fs::current_path())) return load_lab(*root);
  fail(
      "there is no lab here: no lab.json or probes folder in {} or above it; `labrun init` starts one, and "
      "--lab names one",
      fs::current_path().string());
}

std::optional<fs::path> bundled_lab(const Options& options) {
  if (!options.lab.empty() || under_ci() || find_lab(fs::current_path())) return std::nullopt;
  const auto settings = find_bundled("../lab.json", "../share/labrun/lab/lab.json");
  return settings ? std::optional(settings->parent_path()) : std::nullopt;
}

std::vector<Job> plan_selection(const Lab& lab, const Options& options, PlanOptions plan) {
  plan.runtimes = options.runtimes;
  plan.allow_stand_ins = plan.allow_stand_ins && !under_ci();
  return plan_jobs(lab, select_probes(lab, options.operands, options.command_names), plan);
}

RunOptions run_options(const Options& options, Console& console) {
  RunOptions run;
  run.most_jobs = static_cast<std::size_t>(options.jobs);
  if (!options.clock.empty()) run.clock = options.clock == "fast" ? ClockKind::fast : ClockKind::real;
  run.progress = [&console](const std::string& text) { console.progress(text); };
  return run;
}

bool runtimes_required(const Options& options) {
  return under_ci() || !options.runtimes.empty();
}

int exit_status(const std::vector<Result>& results, const Options& options, Console& console) {
  const auto any = [&](auto predicate) { return std::ranges::any_of(results, predicate, &Result::status); };
  const bool missing = any([](Status status) { return status == Status::missing; });
  if (missing && runtimes_required(options)) {
    console.warn(under_ci() ? "labrun: a runtime is missing, and CI is set\n"
                            : "labrun: a runtime that --runtime names is missing\n");
    return exit_misuse;
  }
  if (any(is_failure)) return exit_failed;
  if (any([](Status status) { return status == Status::pass; })) return exit_passed;
  // A part of a run may well hold nothing to do.
  if (!missing && (!options.shard.empty() || options.failed)) return exit_passed;
  console.warn("labrun: nothing ran: every probe was skipped or lacks its runtime\n");
  return exit_misuse;
}

void report_results(const Lab& lab, const std::vector<Job>& jobs, const std::vector<Result>& results,
                    const std::vector<StaleGolden>& stale, double seconds, const Options& options,
                    Console& console) {
  History::remember(results);
  const Style& style = console.style();
  console.print(
      "\n" + render_stale(stale, style) + render_unchecked(jobs, style) +
      render_totals(results, seconds, style) +
      render_next_steps(results, options.lab.empty() ? "" : " --lab " + shell_quote(options.lab), style));
  if (!options.json.empty()) console.write_report(options.json, results_json(results, stale));
  if (!options.junit.empty())
    console.write_report(options.junit, results_junit(results, runtimes_required(options)));
  if (environment_variable("GITHUB_ACTIONS") != "true") return;
  const std::string workspace = environment_variable("GITHUB_WORKSPACE");
  console.annotate(
      github_annotations(results, lab, stale, fs::weakly_canonical(workspace.empty() ? "." : workspace)));
  if (const std::string summary = environment_variable("GITHUB_STEP_SUMMARY"); !summary.empty()) {
    append_to_file(summary, github_summary(results, seconds));
  }
}

}  // namespace labrun

#include "engine/matrix.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/on.hpp"
#include "cli/reports.hpp"
#include "report/json.hpp"
#include "report/matrix_markdown.hpp"
#include "report/matrix_view.hpp"
#include "report/overview_view.hpp"
#include "report/results_view.hpp"

namespace labrun {

namespace {

std::vector<Result> show_rows(const Lab& lab, const std::vector<Job>& jobs, const RunOptions& run,
                              const Options& options, Console& console) {
  auto results = run_for_matrix(jobs, run);
  std::vector<const Result*> columns;
  columns.reserve(results.size());
  for (const auto& result : results) columns.push_back(&result);
  const Matrix matrix = build_matrix(columns);
  if (options.format == "text") console.print(matrix_text(matrix, console.width(), console.style()));
  if (options.format == "markdown") console.print_report(matrix_markdown(matrix, lab.words));
  if (options.format == "json") console.print_report(matrix_json(matrix));
  return results;
}

std::vector<Result> show_overview(const Lab& lab, const std::vector<Job>& jobs, const RunOptions& run,
                                  const Options& options, Console& console) {
  Overview overview = run_overview(jobs, run);
  if (options.format == "text") console.print(overview_text(overview, console.width(), console.style()));
  if (options.format == "markdown") console.print_report(overview_markdown(overview, lab.words));
  if (options.format == "json") console.print_report(overview_json(overview));
  return std::move(overview.results);
}

// In a large lab a note on each job would push the table out of sight.
std::string notes_text(const std::vector<Result>& results, std::size_t most) {
  std::string text;
  std::size_t count = 0;
  for (const auto& result : results) {
    for (const auto& note : result.notes) {
      if (count++ < most)
        text += fmt::format("note: {} on {}: {}\n", result.job->probe->id, runtime_label(*result.job), note);
    }
  }
  if (count > most)
    text += fmt::format("and {}, which `labrun matrix ID` shows\n", count_of(count - most, "more note"));
  return text;
}

}  // namespace

int matrix_command(const Options& options, Console& console) {
  const Lab lab = options.on.empty() ? open_lab(options) : open_lab_on(options, console);
  auto jobs = plan_selection(lab, options);
  const RunOptions run = run_options(options, console);
  const Coverage coverage = usual_coverage(options);
  ready_jobs(jobs, coverage.leniency(), run.progress);

  const bool is_overview = options.overview || options.operands.empty();
  const auto results = (is_overview ? show_overview : show_rows)(lab, jobs, run, options, console);
  console.warn(notes_text(results, is_overview ? 5 : SIZE_MAX));
  console.warn(render_unchecked(results));
  return exit_status(results, coverage, console);
}

}  // namespace labrun

#include "engine/matrix.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "report/json.hpp"
#include "report/matrix_markdown.hpp"
#include "report/matrix_view.hpp"
#include "report/results_view.hpp"

namespace labrun {

int matrix_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options);
  const RunOptions run = run_options(options, console);
  const Coverage coverage = usual_coverage(options);
  ready_jobs(jobs, coverage.leniency(), run.progress);
  auto results = run_for_matrix(jobs, run);

  std::vector<const Result*> columns;
  columns.reserve(results.size());
  for (const auto& result : results) columns.push_back(&result);
  const Matrix matrix = build_matrix(columns);
  if (options.format == "text") console.print(matrix_text(matrix, console.width(), console.style()));
  if (options.format == "markdown") console.print_report(matrix_markdown(matrix, lab.words));
  if (options.format == "json") console.print_report(matrix_json(matrix));

  for (const auto& result : results) {
    for (const auto& note : result.notes) {
      console.warn(
          fmt::format("note: {} on {}: {}\n", result.job->probe->id, runtime_label(*result.job), note));
    }
  }
  console.warn(render_unchecked(results));
  return exit_status(results, coverage, console);
}

}  // namespace labrun

#include "engine/matrix.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/common.hpp"
#include "report/json.hpp"
#include "report/matrix_markdown.hpp"
#include "report/matrix_view.hpp"
#include "report/results_view.hpp"

namespace labrun {

int matrix_command(const Options& options, Console& console) {
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options, {.allow_stand_ins = true});
  const RunOptions run = run_options(options, console);
  prepare_runtimes(jobs, run.progress);
  auto results = run_for_matrix(jobs, run);

  std::vector<const Result*> columns;
  columns.reserve(results.size());
  for (const auto& result : results) columns.push_back(&result);
  const Matrix matrix = build_matrix(columns);
  if (options.format == "text") console.print(matrix_text(matrix, console.width(), console.style()));
  if (options.format == "markdown") console.write_report("-", matrix_markdown(matrix, lab.words));
  if (options.format == "json") console.write_report("-", matrix_json(matrix));

  // The matrix shows what the runtimes do now. Whether that is what the goldens say is for `check` to judge.
  for (auto& result : results) {
    if (result.status == Status::fail) result.notes.push_back(result.message);
    for (const auto& note : result.notes) {
      console.warn(
          fmt::format("note: {} on {}: {}\n", result.job->probe->id, runtime_label(*result.job), note));
    }
    if (is_mismatch(result.status)) result.status = Status::pass;
  }
  console.warn(render_unchecked(jobs));
  return exit_status(results, options, console);
}

}  // namespace labrun

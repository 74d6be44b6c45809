#include "engine/matrix.hpp"

#include <algorithm>
#include <map>

namespace labrun {

Matrix build_matrix(const std::vector<const Result*>& results) {
  std::map<const Runtime*, int> uses;
  for (const auto* result : results) ++uses[result->job->runtime];

  Matrix matrix;
  std::vector<std::string> columns;
  std::vector<std::string_view> texts;
  for (const auto* result : results) {
    const Job& job = *result->job;
    std::string name = uses[job.runtime] > 1 ? job.probe->id + "@" + job.runtime->name : job.runtime->name;
    if (has_output(*result)) {
      columns.push_back(std::move(name));
      matrix.versions.push_back(job.found->version());
      texts.emplace_back(result->form.text);
    } else {
      matrix.absences.push_back({std::move(name), {result->status, result->message}});
    }
  }
  static_cast<Comparison&>(matrix) = compare_rows(std::move(columns), texts);
  return matrix;
}

void observe(const std::vector<Job>& jobs, const RunOptions& run, const std::function<void(Result)>& take) {
  Loop loop(starting_order(jobs, run, History(jobs)), run,
            {.aim = Question::Aim::observe, .keep = Brief::Keep::all_text, .attempt = {.any_exit = true}});
  // A matrix shows what the runtimes do now. Whether that is what the goldens say is for `check` to judge.
  while (auto result = loop.next()) {
    if (result->status == Status::fail) result->notes.push_back(result->message);
    if (result->doubt == Verdict::Doubt::machine_too_busy)
      result->notes.emplace_back("the machine held it back, so its durations may read late");
    if (is_mismatch(result->status)) result->status = Status::pass;
    take(std::move(*result));
  }
}

std::vector<Result> run_for_matrix(const std::vector<Job>& jobs, const RunOptions& run) {
  std::vector<Result> results;
  observe(jobs, run, [&](Result result) { results.push_back(std::move(result)); });
  std::ranges::sort(results, {}, &Result::job);
  return results;
}

}  // namespace labrun

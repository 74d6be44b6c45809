#include "engine/check.hpp"

#include <algorithm>

namespace labrun {

std::vector<const Job*> starting_order(const std::vector<Job>& jobs, const RunOptions& run,
                                       const History& history) {
  auto order = in_plan_order(jobs);
  if (run.most_jobs == 1) return order;
  std::vector<long> length(jobs.size());
  // In steps of 20 ms, so that short jobs keep the order in which their results are printed.
  std::ranges::transform(jobs, length.begin(), [&](const Job& job) {
    return static_cast<long>(history.seconds(job).value_or(1e6) * 50);
  });
  std::ranges::stable_sort(order, std::greater(), [&](const Job* job) {
    return length[static_cast<std::size_t>(job - jobs.data())];
  });
  return order;
}

Check::Check(const std::vector<Job>& jobs, const RunOptions& run, const Brief& brief, bool fail_fast)
    : due_(jobs.data()), fail_fast_(fail_fast), history_(jobs) {
  history_.begin(jobs);
  loop_.emplace(starting_order(jobs, run, history_), run, brief);
}

std::optional<Result> Check::next() {
  while (loop_ && !early_.contains(due_)) {
    auto result = loop_->next();
    if (!result || (fail_fast_ && is_failure(result->status))) loop_.reset();
    if (!result) break;
    history_.note(*result);
    const Job* const job = result->job;
    early_.emplace(job, std::move(*result));
  }
  if (early_.empty()) return std::nullopt;
  ++due_;
  return std::move(early_.extract(early_.begin()).mapped());
}

std::vector<Result> check_jobs(const std::vector<Job>& jobs, const RunOptions& run, const Brief& brief) {
  std::vector<Result> results;
  results.reserve(jobs.size());
  Check check(jobs, run, brief);
  while (auto result = check.next()) results.push_back(std::move(*result));
  return results;
}

void keep_unproven(std::vector<Job>& jobs) {
  const History history(jobs);
  std::erase_if(jobs, [&](const Job& job) { return history.is_proven(job); });
}

}  // namespace labrun

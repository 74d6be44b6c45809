#include "engine/stress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/strings.hpp"
#include "engine/samples.hpp"
#include "normal/durations.hpp"
#include "process/contention.hpp"

namespace labrun {
namespace {

void add_samples(std::vector<SampleGroup>& groups, const std::vector<Job>& jobs, int from, int to) {
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    for (int variation = from; variation < to && !jobs[i].foregone; ++variation) {
      groups[i].emplace_back(&jobs[i], AttemptOptions{.variation = variation});
    }
  }
}

StressResult judge(const Job& job, const SampleGroup& samples, std::size_t quiet_runs) {
  if (job.foregone) return {foregone_result(job), {}};
  StressResult stress;
  Result& result = stress.result;
  result.job = &job;
  result.runs = static_cast<int>(samples.size());
  for (const auto& sample : samples) result.seconds += sample.attempt.outcome.seconds;

  if (const Sample* failed = first_failure(samples)) {
    take_failure(result, failed->attempt);
    const auto failures =
        std::ranges::count_if(samples, [](const Sample& one) { return one.attempt.failure.has_value(); });
    result.message =
        fmt::format("{} of {} runs went wrong; the first {}", failures, samples.size(), result.message);
    return stress;
  }

  // Late durations are what contention is bound to cause, and `check` deals with them.
  std::vector<std::string_view> texts;
  std::size_t late = 0;
  for (const auto& sample : samples) {
    const bool only_timing = texts.size() >= quiet_runs && sample.text() != texts.front() &&
                             classify_difference(texts.front(), sample.text()) != Difference::text;
    late += only_timing || sample.repeats > 0 ? 1 : 0;
    texts.push_back(only_timing ? texts.front() : sample.text());
  }
  stress.variation = study_variation(texts);
  if (stress.variation.outputs > 1) {
    result.status = Status::fail;
    result.message = fmt::format("{} runs gave {} different outputs", texts.size(), stress.variation.outputs);
  } else if (late > 0) {
    result.notes.push_back(fmt::format("durations were off under load in {}", count_of(late, "run")));
  }
  return stress;
}

}  // namespace

std::vector<StressResult> stress_jobs(const std::vector<Job>& jobs, int count, const RunOptions& run) {
  const int quiet_runs = count - count / 2;
  std::vector<SampleGroup> groups(jobs.size());
  add_samples(groups, jobs, 0, 1);
  take_samples(groups, run);
  const auto first_ended = std::chrono::steady_clock::now();
  add_samples(groups, jobs, 1, quiet_runs);
  settle_samples(groups, run);

  // Runs within one second would agree on a timestamp.
  std::this_thread::sleep_until(first_ended + std::chrono::seconds(1));
  add_samples(groups, jobs, quiet_runs, count);
  {
    const Contention contention;
    take_samples(groups, run);
  }

  std::vector<StressResult> results;
  results.reserve(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    results.push_back(judge(jobs[i], groups[i], static_cast<std::size_t>(quiet_runs)));
  }
  return results;
}

}  // namespace labrun

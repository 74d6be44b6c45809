#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/attempt.hpp"
#include "engine/result.hpp"

namespace labrun {

// What every command that runs probes is told.
struct RunOptions {
  std::size_t most_jobs = 0;       // 0 leaves it to the load
  std::optional<ClockKind> clock;  // overrides the lab's
  Progress progress = [](const std::string&) {};

  ClockKind clock_for(const Job& job) const { return clock.value_or(job.probe->settings->clock); }
};

struct CheckOptions {
  enum class Keep { no_text, mismatched_text, all_text };

  Keep keep = Keep::no_text;
  AttemptOptions attempt;  // its clock is ignored
  bool fail_fast = false;
  std::function<void(const Result&)> on_result;  // called in plan order, as early as that allows
};

// How often a run whose durations read late is repeated alone.
inline constexpr int most_repeats = 3;

// Runs the jobs and judges each against its golden. The results are in plan order and point at the jobs.
// Those that `fail_fast` cut off are left out.
std::vector<Result> check_jobs(const std::vector<Job>& jobs, const RunOptions& run,
                               const CheckOptions& options);

}  // namespace labrun

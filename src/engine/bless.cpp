#include "engine/bless.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <thread>

#include "engine/fast_clock.hpp"
#include "engine/samples.hpp"
#include "normal/durations.hpp"

namespace labrun {
namespace {

constexpr int agreeing_runs = 5;

// A new text that awaits proof. Its samples are the group of the same index.
struct Candidate {
  Blessing* blessing;
  std::size_t result;
};

std::vector<Blessing> by_probe(std::vector<Result> results) {
  std::vector<Blessing> blessings;
  for (auto& result : results) {
    if (blessings.empty() || blessings.back().probe != result.job->probe) blessings.emplace_back();
    Blessing& blessing = blessings.back();
    blessing.probe = result.job->probe;
    if (is_failure(result.status) && !is_mismatch(result.status) && !blessing.refusal) {
      blessing.refusal = blessing.results.size();
    }
    blessing.results.push_back(std::move(result));
  }
  return blessings;
}

// Five runs can fit into one second, and would then agree on the time of day.
bool may_show_the_time(std::string_view text) {
  static const Regex time(R"(\d:\d\d:\d\d|\b[12]\d{9}\b)");
  return time.found_in(text);
}

// On a busy machine several runs can agree on a late duration, so each text that has durations must also come
// from a run alone. Runtimes that print the same text share that run. Returns whether it added any.
bool add_runs_alone(std::vector<SampleGroup>& groups) {
  std::set<std::pair<const Probe*, std::string>> proven;
  for (const auto& samples : groups) {
    for (const auto& sample : samples) {
      if (sample.ran_alone) proven.emplace(sample.job->probe, sample.text());
    }
  }
  bool added = false;
  for (auto& samples : groups) {
    const Job* const job = samples.front().job;
    const std::string& text = samples.front().text();
    const bool agreed = std::ranges::all_of(
        samples, [&](const Sample& sample) { return !sample.attempt.failure && sample.text() == text; });
    if (agreed && has_durations(text) && proven.emplace(job->probe, text).second) {
      samples.emplace_back(job, AttemptOptions(), Sample::State::due_alone);
      added = true;
    }
  }
  return added;
}

void judge(const Candidate& candidate, SampleGroup& samples) {
  Blessing& blessing = *candidate.blessing;
  Result& result = blessing.results[candidate.result];
  if (blessing.refusal) return;
  std::vector<std::string_view> texts;
  for (const auto& sample : samples) texts.push_back(sample.text());
  const bool timers_ran_late = std::ranges::any_of(samples, [](const Sample& sample) {
    return sample.attempt.outcome.timers_ran_late && has_durations(sample.text());
  });

  if (const Sample* failed = first_failure(samples)) {
    take_failure(result, failed->attempt);
    result.message = "when repeated, it " + result.message;
  } else if (timers_ran_late) {
    result.message =
        "it prints durations, and labrun's own timers are running late; bless it on a quieter machine";
  } else if (std::ranges::adjacent_find(texts, std::not_equal_to()) != texts.end()) {
    blessing.variation = study_variation(texts);
    result.message =
        fmt::format("unstable: {} runs gave {} different outputs", texts.size(), blessing.variation.outputs);
  } else {
    result.form = std::move(samples.front().attempt.form);
    return;
  }
  result.diff.clear();
  blessing.refusal = candidate.result;
}

// Nothing is stored from these attempts. They only tell the author what `check` will do.
void try_fast_clock(const std::vector<Candidate>& candidates, const RunOptions& run) {
  Pool pool(run.most_jobs);
  for (const auto& candidate : candidates) {
    Result& result = candidate.blessing->results[candidate.result];
    if (candidate.blessing->refusal || run.clock_for(*result.job) != ClockKind::fast) continue;
    result.fallback = fast_clock_obstacle(*result.job).value_or("");
    if (!result.fallback.empty()) continue;
    submit_attempt(
        pool, *result.job, {.clock = ClockKind::fast}, Turn::last, [&result](const Attempt& attempt) {
          const bool same = !attempt.failure && attempt.form.text == result.form.text;
          result.fallback = attempt.discarded.value_or(same ? "" : "the probe prints something else on it");
        });
  }
  pool.run();
}

}  // namespace

std::vector<Blessing> prove_blessings(const std::vector<Job>& jobs, const RunOptions& run) {
  CheckOptions options;
  options.keep = CheckOptions::Keep::mismatched_text;
  auto blessings = by_probe(check_jobs(jobs, run, options));
  const auto checked = std::chrono::steady_clock::now();

  std::vector<Candidate> candidates;
  std::vector<SampleGroup> groups;
  bool wait_for_next_second = false;
  for (auto& blessing : blessings) {
    for (std::size_t i = 0; i < blessing.results.size() && !blessing.refusal; ++i) {
      Result& result = blessing.results[i];
      if (!is_mismatch(result.status)) continue;
      wait_for_next_second = wait_for_next_second || may_show_the_time(result.form.text);
      candidates.push_back({&blessing, i});
      SampleGroup& samples = groups.emplace_back();
      samples.push_back(sample_from(result));
      for (int variation = 1; variation < agreeing_runs; ++variation) {
        samples.emplace_back(result.job, AttemptOptions{.variation = variation});
      }
    }
  }
  if (wait_for_next_second) std::this_thread::sleep_until(checked + std::chrono::seconds(1));
  do {
    settle_samples(groups, run);
  } while (add_runs_alone(groups));

  for (std::size_t i = 0; i < candidates.size(); ++i) judge(candidates[i], groups[i]);
  try_fast_clock(candidates, run);
  return blessings;
}

}  // namespace labrun

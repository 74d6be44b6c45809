#include "engine/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "normal/durations.hpp"

namespace labrun {
namespace {

using State = Sample::State;

bool mark_late(SampleGroup& group) {
  std::set<std::string_view> texts;
  for (const auto& sample : group) {
    if (!sample.attempt.failure) texts.insert(sample.text());
  }
  // Where the texts vary this much, lateness is not the cause, and comparing all pairs would be slow.
  constexpr std::size_t most_texts = 50;
  if (texts.size() > most_texts) return false;
  bool marked = false;
  for (auto& sample : group) {
    if (sample.state != State::taken || sample.attempt.failure || sample.repeats == most_repeats) continue;
    // "Later somewhere": two runs can each be late in a different line.
    const bool late = std::ranges::any_of(texts, [&](std::string_view other) {
      return other != sample.text() && reads_later_somewhere(other, sample.text());
    });
    if (late || (sample.attempt.outcome.timers_ran_late && has_durations(sample.text()))) {
      sample.state = State::due_alone;
      ++sample.repeats;
      marked = true;
    }
  }
  return marked;
}

}  // namespace

Sample sample_from(Result& result, const AttemptOptions& options) {
  Sample sample{result.job, options, result.status == Status::pass ? State::confirmed : State::taken};
  sample.attempt.form = std::move(result.form);
  return sample;
}

void take_samples(std::vector<SampleGroup>& groups, const RunOptions& run) {
  Pool pool(run.most_jobs);
  std::size_t total = 0;
  std::size_t taken = 0;
  for (auto& group : groups) {
    for (auto& sample : group) {
      if (sample.state != State::due && sample.state != State::due_alone) continue;
      ++total;
      sample.ran_alone = sample.state == State::due_alone;
      submit_attempt(
          pool, *sample.job, sample.options, sample.ran_alone ? Turn::alone : Turn::last,
          [&](Attempt attempt) {
            sample.attempt = std::move(attempt);
            sample.state = State::taken;
            run.progress(fmt::format("[{}/{}] repeating {}", ++taken, total, sample.job->probe->id));
          });
    }
  }
  pool.run();
}

void settle_samples(std::vector<SampleGroup>& groups, const RunOptions& run) {
  do {
    take_samples(groups, run);
  } while (std::ranges::count_if(groups, mark_late) > 0);
}

const Sample* first_failure(const SampleGroup& group) {
  const auto found =
      std::ranges::find_if(group, [](const Sample& sample) { return sample.attempt.failure.has_value(); });
  return found != group.end() ? &*found : nullptr;
}

}  // namespace labrun

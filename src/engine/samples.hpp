// Real-time runs that are compared with each other and not with a golden: the ground of bless, stress, matrix
// and bisect.
#pragma once

#include <vector>

#include "engine/check.hpp"

namespace labrun {

struct Sample {
  enum class State { due, due_alone, taken, confirmed };  // a confirmed one matched a golden

  Sample(const Job* job, const AttemptOptions& options, State state = State::due)
      : job(job), options(options), state(state) {}

  const Job* job;
  AttemptOptions options;
  State state;
  bool ran_alone = false;
  int repeats = 0;
  Attempt attempt;

  const std::string& text() const { return attempt.form.text; }
};

// Samples whose texts are to be compared.
using SampleGroup = std::vector<Sample>;

// The deciding run of a check that kept its text, which this takes.
Sample sample_from(Result& result, const AttemptOptions& options = {});

// Runs those that are due.
void take_samples(std::vector<SampleGroup>& groups, const RunOptions& run);

// Takes the samples, then repeats alone, a few times at most, each that differs from another of its group
// only by reading late, and each that ran alone while labrun's own timers were late.
void settle_samples(std::vector<SampleGroup>& groups, const RunOptions& run);

// Null if there is none.
const Sample* first_failure(const SampleGroup& group);

}  // namespace labrun

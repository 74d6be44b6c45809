#pragma once

#include <optional>
#include <vector>

#include "compare/advice.hpp"
#include "engine/check.hpp"

namespace labrun {

// What bless found out about one probe. It has written nothing yet.
struct Blessing {
  const Probe* probe = nullptr;

  // A `fail` or a `new` holds the text to store, unless the probe is refused.
  std::vector<Result> results;

  // The result that bars all of the probe's goldens from changing. Its message says why.
  std::optional<std::size_t> refusal;
  Variation variation;  // if that is because its runs disagree
};

// Checks the jobs, and proves each new text by further real-time runs.
std::vector<Blessing> prove_blessings(const std::vector<Job>& jobs, const RunOptions& run);

}  // namespace labrun

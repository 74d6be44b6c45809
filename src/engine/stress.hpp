#pragma once

#include <vector>

#include "compare/advice.hpp"
#include "engine/check.hpp"

namespace labrun {

struct StressResult {
  Result result;  // a `pass` if every run printed the same, and a `fail` if not
  Variation variation;
};

// Runs each job `count` times in real time under different hash seeds and allocators, half of them while
// every core is kept busy. Goldens play no part.
std::vector<StressResult> stress_jobs(const std::vector<Job>& jobs, int count, const RunOptions& run);

}  // namespace labrun

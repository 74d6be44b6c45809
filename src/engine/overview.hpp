#pragma once

#include <vector>

#include "engine/matrix.hpp"

namespace labrun {

// Which runtimes agree on the output of each probe. It holds no output.
struct Overview {
  struct Line {
    const Probe* probe;
    std::vector<std::size_t> results;              // its own, but for those of missing runtimes
    std::vector<std::vector<std::size_t>> groups;  // those that have an output, by equal output
    bool has_failure = false;

    bool stands_out() const { return groups.size() > 1 || has_failure; }
  };

  std::vector<Result> results;      // in the order of the jobs
  std::vector<const Job*> columns;  // one of each runtime that was not missing, in the lab's order
  std::vector<Line> lines;
};

// Runs the jobs as for a matrix. They must be in plan order.
Overview run_overview(const std::vector<Job>& jobs, const RunOptions& run);

}  // namespace labrun

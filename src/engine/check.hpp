#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/history.hpp"
#include "engine/loop.hpp"

namespace labrun {

// Holds jobs against their goldens, the longest first, and hands out the results in plan order. Each goes on
// record, also if the check is cut short.
class Check {
 public:
  Check(const std::vector<Job>& jobs, const RunOptions& run, const Brief& brief, bool fail_fast = false);

  // Nothing once all are out, or all that `fail_fast` let finish.
  std::optional<Result> next();

 private:
  const Job* due_;
  bool fail_fast_;
  std::map<const Job*, Result> early_;
  History history_;
  std::optional<Loop> loop_;
};

// Longest first, so that no long run is left to finish by itself. Jobs never seen may be long.
std::vector<const Job*> starting_order(const std::vector<Job>& jobs, const RunOptions& run,
                                       const History& history);

// All at once. The results point at the jobs.
std::vector<Result> check_jobs(const std::vector<Job>& jobs, const RunOptions& run, const Brief& brief);

// Keeps the jobs that are not known to have passed when they last ran.
void keep_unproven(std::vector<Job>& jobs);

}  // namespace labrun

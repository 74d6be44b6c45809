#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/plan.hpp"
#include "normal/normaliser.hpp"
#include "process/pool.hpp"

namespace labrun {

struct AttemptOptions {
  ClockKind clock = ClockKind::real;
  int variation = 0;      // see command_for
  bool any_exit = false;  // take every exit status as allowed
  bool keep_raw = false;
  bool explain = false;
};

// One run of a job, normalised and not yet judged.
struct Attempt {
  Outcome outcome;
  std::optional<Verdict> failure;        // an `error` or a `timeout`
  std::string remedy;                    // for the failure: a setting as lab.json has it, or nothing
  std::optional<std::string> discarded;  // why the fast clock's output means nothing
  NormalForm form;
  std::string raw;
  bool repeated_after_suspension = false;
};

// The job must outlive the pool's run. That of a `serial` probe runs alone whatever the turn.
void submit_attempt(Pool& pool, const Job& job, const AttemptOptions& options, Turn turn,
                    std::function<void(Attempt)> done);

}  // namespace labrun

#pragma once

#include <string>
#include <vector>

#include "compare/advice.hpp"
#include "compare/diff.hpp"
#include "engine/judge.hpp"
#include "engine/plan.hpp"
#include "normal/normaliser.hpp"

namespace labrun {

// The verdict on a job, with all that a report says of it. Its text is printable, except `raw`.
struct Result {
  const Job* job;
  Status status;
  ClockKind clock = ClockKind::real;  // the one that decided
  bool started_warm = false;
  double seconds = 0;  // of all its attempts together
  int runs = 0;        // attempts with no shortcut

  std::string message;  // why, for anything but a pass
  std::string cause;    // of a mismatch, if labrun knows a likely one
  std::string remedy;   // a setting that would allow this error or timeout
  std::vector<std::string> notes;
  std::string fallback;  // why a shortcut that was asked for did not decide

  std::string golden;          // relative to the lab
  Diff diff;                   // for a `fail`
  std::string tail;            // the last lines of an `error` or a `timeout`
  std::optional<int> exit;     // as in Settings
  bool needs_upgrade = false;  // the golden is right by the masks of 1.0.0

  NormalForm form;              // its text only if asked for
  std::string raw;              // if asked for, and of a failure that printed little
  Normaliser::Context context;  // if the text was asked for

  // Where attempts were held against each other.
  Verdict::Doubt doubt = Verdict::Doubt::none;
  Variation variation;
  std::vector<std::string> outputs;  // of an unstable job, if they are short
};

}  // namespace labrun

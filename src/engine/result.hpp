#pragma once

#include <string>
#include <vector>

#include "compare/diff.hpp"
#include "engine/plan.hpp"
#include "normal/normaliser.hpp"

namespace labrun {

// What became of a job. All its text is printable, except `raw`.
struct Result {
  const Job* job = nullptr;
  Status status = Status::pass;
  ClockKind clock = ClockKind::real;  // the one that decided
  double seconds = 0;                 // of all its runs together
  int runs = 0;                       // in real time

  std::string message;  // why, for anything but a pass
  std::string remedy;   // a setting that would allow this error or timeout
  std::vector<std::string> notes;
  std::string fallback;  // why the fast clock did not decide, if it was asked for

  std::string golden;  // relative to the lab
  Diff diff;           // for a `fail`
  std::string tail;    // the last lines of an `error` or a `timeout`

  NormalForm form;  // its text only if asked for
  std::string raw;
};

// Fills in the status, message, remedy and tail from a run that failed.
struct Attempt;
void take_failure(Result& result, const Attempt& attempt);

Result foregone_result(const Job& job);

}  // namespace labrun

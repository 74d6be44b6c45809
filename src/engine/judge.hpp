// The judge: from a job's golden and its attempts so far, either a verdict or the attempts to make next. It
// is pure, and every command that runs probes asks it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "compare/fingerprint.hpp"
#include "engine/status.hpp"

namespace labrun {

// How an attempt is to be made.
struct Terms {
  enum class Lane {
    shared,  // beside others, as the machine has room
    alone,
    loaded,  // beside a busy loop on each core
  };

  bool fast_clock = false;
  bool warm_start = false;
  int variation = 0;    // of what must make no difference, such as a hash seed; every check uses 0
  bool gently = false;  // vary only what every build of a runtime can take
  Lane lane = Lane::shared;
  bool next_second = false;  // not within a second of the job's first attempt

  bool is_shortcut() const { return fast_clock || warm_start; }
  bool operator==(const Terms&) const = default;
};

// What the judge knows of one process.
struct Attempt {
  enum class End {
    broken,  // it did not start, or its output or its golden could not be read
    well,    // with an exit status that is allowed
    badly,   // with another, or by a signal
    timed_out,
    skipped,     // by `skip_when`
    discarded,   // its shortcut gave up
    not_varied,  // the runtime would not take the variation
  };

  enum class GaveUp { both, fast_clock, warm_start };

  Terms terms;
  End end = End::broken;
  GaveUp gave_up = GaveUp::both;  // if it was discarded
  std::string reason;             // unless it ended well
  bool matches = false;           // its text is the golden, byte for byte
  bool matched_as_first_released = false;
  Fingerprint text;  // may be left empty where a match decides

  double seconds = 0;
  double held_back = 0;  // these five are as in Outcome
  bool had_company = false;
  bool outnumbered = false;
  bool was_suspended = false;
  bool ended_unseen = false;
};

struct Question {
  enum class Aim {
    check,    // is the output the golden?
    bless,    // if not, can it be stored?
    upgrade,  // the same, but only if the golden is right by the masks of 1.0.0
    observe,  // if not, what is it on a machine that is not in the way?
    stress,   // is it the same every time? Goldens play no part
  };

  Aim aim = Aim::check;
  int runs = 1;  // that must agree on a text which no golden confirms
  bool fast_clock = false;
  bool warm_start = false;
  bool serial = false;
  bool expects_failure = false;
};

struct Verdict {
  // Why a mismatch cannot be stored.
  enum class Doubt { none, unstable, machine_too_busy };

  Verdict(Status status, std::size_t attempt) : status(status), attempt(attempt) {}

  Status status;
  std::size_t attempt;  // the one whose output the result tells of
  Doubt doubt = Doubt::none;
  std::vector<std::size_t> compared;  // the attempts that had to agree
  std::vector<std::string> notes;     // one for each kind of repeat
  std::string fallback;               // why a shortcut did not decide
};

// Ask again only once all of these attempts have been made. The list is never empty.
using Decision = std::variant<std::vector<Terms>, Verdict>;

// `golden` is nothing if there is none, and may be an empty fingerprint until an attempt has differed from
// it.
Decision judge(const Question& question, const std::optional<Fingerprint>& golden,
               std::span<const Attempt> attempts);

// How often an attempt that the machine held back is repeated.
inline constexpr int most_repeats = 3;

}  // namespace labrun

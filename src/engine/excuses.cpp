#include "engine/excuses.hpp"

#include <algorithm>
#include <array>

namespace labrun {
namespace {

// With no more attempts than cores, it takes far more to put the blame on labrun's own crowding.
bool was_crowded(const Attempt& attempt) {
  const double enough =
      attempt.outnumbered ? std::max(0.03, attempt.seconds / 20) : std::max(0.1, attempt.seconds / 4);
  // One that needs next to no time of its own has no timer that waiting could upset.
  return attempt.had_company && attempt.held_back >= enough && attempt.seconds - attempt.held_back >= 0.02;
}

// A duration longer than the whole attempt is a constant, which no delay can have changed.
bool may_have_measured(const Attempt& attempt) {
  return std::ranges::any_of(attempt.text.durations, [&](const Fingerprint::Reading& reading) {
    return reading.seconds > 0 && reading.seconds - reading.step <= attempt.seconds;
  });
}

}  // namespace

std::optional<Excuse> general_excuse(const Attempt& attempt) {
  if (attempt.end == Attempt::End::broken) return std::nullopt;
  if (attempt.was_suspended) return Excuse::suspended;
  if (attempt.end != Attempt::End::timed_out)
    return was_crowded(attempt) ? std::optional(Excuse::crowded) : std::nullopt;
  const bool starved = attempt.had_company && attempt.held_back >= attempt.seconds / 10;
  return starved || attempt.ended_unseen ? std::optional(Excuse::starved) : std::nullopt;
}

// Half, since a sleep runs over by a little even on an idle machine, and not every delay is seen.
bool was_late(const Attempt& attempt, const Lateness& lateness) {
  return attempt.end == Attempt::End::well && lateness.longest <= attempt.seconds &&
         attempt.held_back >= lateness.delay / 2;
}

bool was_disturbed(const Attempt& attempt) {
  const double tolerated = 0.005 + attempt.seconds / (attempt.had_company ? 50 : 15);
  return attempt.was_suspended || was_crowded(attempt) ||
         (may_have_measured(attempt) && attempt.held_back > tolerated);
}

std::string_view describe(Excuse excuse) {
  constexpr std::array words = {"labrun was suspended", "it was kept waiting until its time was up",
                                "other probes kept it waiting for a core",
                                "durations read late while it was held back"};
  return words[static_cast<std::size_t>(excuse)];
}

}  // namespace labrun

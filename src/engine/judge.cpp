#include "engine/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "engine/excuses.hpp"

namespace labrun {
namespace {

using Aim = Question::Aim;
using End = Attempt::End;
using Lane = Terms::Lane;
using Next = std::vector<Terms>;

constexpr int plain_runs = 2;  // of those that must agree; shortcuts may confirm the rest

// One pass over a job's attempts. First they are held against the golden. If that leaves a text which no
// golden confirms, further attempts are held against each other.
class Hearing {
 public:
  Hearing(const Question& question, const std::optional<Fingerprint>& golden,
          std::span<const Attempt> attempts)
      : question_(question), golden_(golden), attempts_(attempts) {}

  Decision decide() {
    if (question_.aim == Aim::stress) return against_each_other(0);
    Decision decision = against_golden();
    const Verdict* const verdict = std::get_if<Verdict>(&decision);
    if (verdict == nullptr || !is_mismatch(verdict->status) || question_.aim == Aim::check ||
        question_.expects_failure ||
        (question_.aim == Aim::upgrade && !attempts_[verdict->attempt].matched_as_first_released)) {
      return decision;
    }
    if (question_.aim != Aim::observe) fallbacks_.clear();
    return against_each_other(verdict->attempt);
  }

 private:
  Terms plain(int variation = 0) const {
    return {.variation = variation, .lane = question_.serial ? Lane::alone : Lane::shared};
  }

  Terms with_shortcuts(Terms terms) const {
    terms.fast_clock = question_.fast_clock;
    terms.warm_start = question_.warm_start;
    return terms;
  }

  static std::string fault_of(const Attempt& shortcut, std::string_view difference) {
    if (shortcut.end == End::discarded) return shortcut.reason;
    return shortcut.end == End::well ? std::string(difference) : "the attempt " + shortcut.reason;
  }

  // What one shortcut gave up on, the other may still confirm.
  Terms after_shortcut(const Attempt& attempt, std::string_view difference) {
    if (auto fault = fault_of(attempt, difference); !has(fallbacks_, fault))
      fallbacks_.push_back(std::move(fault));
    Terms terms = attempt.terms;
    terms.fast_clock = terms.fast_clock && attempt.gave_up == Attempt::GaveUp::warm_start;
    terms.warm_start = terms.warm_start && attempt.gave_up == Attempt::GaveUp::fast_clock;
    return terms;
  }

  Verdict rule(Status status, std::size_t attempt) const {
    Verdict verdict(status, attempt);
    verdict.fallback = join(fallbacks_, "; ");
    verdict.notes = notes_;
    for (const auto& [excuse, count] : repeats_) {
      verdict.notes.push_back(
          fmt::format("{}, so it was repeated {}", describe(excuse), count_of(count, "time")));
    }
    return verdict;
  }

  Status status_of(const Attempt& attempt) const {
    if (attempt.end == End::skipped) return Status::skip;
    if (attempt.end == End::timed_out) return Status::timeout;
    if (attempt.end != End::well) return Status::error;
    if (!golden_) return Status::no_golden;
    if (question_.expects_failure) return attempt.matches ? Status::fail : Status::xfail;
    return attempt.matches ? Status::pass : Status::fail;
  }

  std::optional<Excuse> excuse_against_golden(const Attempt& attempt) const {
    if (attempt.end == End::skipped || (attempt.end == End::well && !golden_)) return std::nullopt;
    const auto lateness = golden_ ? lateness_of(*golden_, attempt.text) : std::nullopt;
    if (lateness && !lateness->some_are_early && was_late(attempt, *lateness)) return Excuse::late;
    return general_excuse(attempt);
  }

  Decision against_golden() {
    Terms next = golden_ && !question_.expects_failure ? with_shortcuts(plain()) : plain();
    if (!golden_ && with_shortcuts(next).is_shortcut()) fallbacks_ = {"there is no golden to confirm"};
    // An attempt that is set aside may have been the one that showed a flaky fault, so one match does not
    // outweigh it.
    int matches_needed = 1;
    int repeats = 0;
    for (std::size_t i = 0; i < attempts_.size(); ++i) {
      const Attempt& attempt = attempts_[i];
      const bool is_match = attempt.end == End::well && attempt.matches;
      if (attempt.terms.is_shortcut() && (!is_match || matches_needed > 1)) {
        const bool in_durations = attempt.end == End::well && golden_ && attempt.text.shape == golden_->shape;
        next = after_shortcut(attempt, in_durations ? "the attempt's durations differed"
                                                    : "the attempt differed from the golden");
        if (attempt.end != End::discarded && attempt.end != End::skipped && !in_durations) matches_needed = 2;
      } else if (is_match) {
        if (--matches_needed == 0) return rule(status_of(attempt), i);
        if (repeats == 0)
          notes_.push_back("run twice without a shortcut, because with one " + fallbacks_.back());
      } else if (const auto excuse = excuse_against_golden(attempt); excuse && repeats++ < most_repeats) {
        ++repeats_[*excuse];
        if (*excuse == Excuse::crowded) matches_needed = 2;
        next = {.lane = Lane::alone};
      } else {
        return rule(status_of(attempt), i);
      }
    }
    return Next{next};
  }

  // The attempts of one variation, of which the last counts.
  using Series = std::vector<std::size_t>;

  const Attempt& last(const Series& series) const { return attempts_[series.back()]; }
  int quiet_runs() const {
    return question_.aim == Aim::stress ? question_.runs - question_.runs / 2 : question_.runs;
  }

  Terms first_terms(int variation, bool shows_time) const {
    Terms terms = plain(variation);
    if (variation >= quiet_runs() && !question_.serial) terms.lane = Lane::loaded;
    // Attempts within one second would agree on the time of day.
    terms.next_second = variation >= quiet_runs() || (shows_time && variation == 1);
    return variation >= plain_runs && question_.aim != Aim::stress ? with_shortcuts(terms) : terms;
  }

  std::optional<Excuse> excuse_against_others(const Attempt& attempt,
                                              const std::map<int, Series>& all) const {
    if (attempt.terms.variation >= quiet_runs() || attempt.end == End::skipped) return std::nullopt;
    bool stands_out = attempt.end != End::well;
    for (const auto& [variation, series] : all) {
      const Attempt& other = last(series);
      if (other.end != End::well || other.text.digest == attempt.text.digest) continue;
      // Two attempts can each be late in a different line.
      if (const auto lateness = lateness_of(other.text, attempt.text);
          lateness && was_late(attempt, *lateness))
        return Excuse::late;
      stands_out |= !other.terms.is_shortcut() && variation < quiet_runs();
    }
    // Repeated, the first attempt could fall into the same second as the others, and agree on the time.
    if (attempt.terms.variation == 0 && attempt.end == End::well && attempt.text.shows_time)
      return std::nullopt;
    return stands_out ? general_excuse(attempt) : std::nullopt;
  }

  bool may_repeat(const Series& series) const {
    return std::ranges::count_if(series, [&](std::size_t i) { return !attempts_[i].terms.is_shortcut(); }) <=
           most_repeats;
  }

  // No repeat is left, and the machine still accounts for a late duration.
  bool stays_late(const std::map<int, Series>& all) const {
    return question_.aim != Aim::stress && std::ranges::any_of(all, [&](const auto& one) {
             return !may_repeat(one.second) && excuse_against_others(last(one.second), all) == Excuse::late;
           });
  }

  static Terms again_alone(Terms terms) {
    terms.lane = Lane::alone;
    return terms;
  }

  Next further_attempts(const std::map<int, Series>& all) {
    Next next;
    const auto first = all.find(0);
    for (int variation = 0; variation < quiet_runs(); ++variation) {
      if (!all.contains(variation))
        next.push_back(first_terms(variation, first != all.end() && last(first->second).text.shows_time));
    }
    for (const auto& [variation, series] : all) {
      const Attempt& attempt = last(series);
      if (attempt.end == End::not_varied && !attempt.terms.gently) {
        next.emplace_back(attempt.terms).gently = true;
      } else if (!attempt.terms.is_shortcut() && may_repeat(series) && excuse_against_others(attempt, all)) {
        next.push_back(again_alone(attempt.terms));
      }
    }
    if (!next.empty()) return next;

    // Only now is there a plain text for the shortcuts to confirm.
    const Attempt& lead = last(all.at(0));
    for (const auto& [variation, series] : all) {
      const Attempt& attempt = last(series);
      if (attempt.terms.is_shortcut() &&
          (attempt.end != End::well || attempt.text.digest != lead.text.digest)) {
        next.push_back(after_shortcut(attempt, "the probe prints something else on it"));
      }
    }
    for (int variation = quiet_runs(); variation < question_.runs; ++variation) {
      if (!all.contains(variation)) next.push_back(first_terms(variation, true));
    }
    return next;
  }

  // Tells of each repeat that has been made.
  void note_repeats(const std::map<int, Series>& all) {
    for (const auto& [variation, series] : all) {
      for (const std::size_t i : std::span(series).first(series.size() - 1)) {
        const Attempt& earlier = attempts_[i];
        if (earlier.terms.is_shortcut()) {
          after_shortcut(earlier, "the probe prints something else on it");
        } else if (earlier.end != End::not_varied &&
                   (earlier.end != last(series).end || earlier.text.digest != last(series).text.digest)) {
          ++repeats_[general_excuse(earlier).value_or(Excuse::late)];
        }
      }
    }
  }

  Decision against_each_other(std::size_t from) {
    std::map<int, Series> all;
    for (std::size_t i = from; i < attempts_.size(); ++i) all[attempts_[i].terms.variation].push_back(i);
    const bool is_hopeless = stays_late(all) && last(all.at(0)).end == End::well;
    if (Next next = is_hopeless ? Next() : further_attempts(all); !next.empty()) return next;
    note_repeats(all);

    const std::size_t lead = all.at(0).back();
    std::vector<std::size_t> compared;
    std::size_t off_under_load = 0;
    for (const auto& [variation, series] : all) {
      const Fingerprint& text = last(series).text;
      // Late durations are what a busy loop is bound to cause.
      const bool is_off = variation >= quiet_runs() && last(series).end == End::well &&
                          text.digest != attempts_[lead].text.digest &&
                          text.shape == attempts_[lead].text.shape;
      off_under_load += is_off ? 1 : 0;
      compared.push_back(is_off ? lead : series.back());
    }
    if (off_under_load > 0)
      notes_.push_back(fmt::format("durations were off under load in {}", count_of(off_under_load, "run")));
    const auto conclude = [&](Status status, std::size_t attempt,
                              Verdict::Doubt doubt = Verdict::Doubt::none) {
      Verdict verdict = rule(status, attempt);
      verdict.doubt = doubt;
      verdict.compared = compared;
      return verdict;
    };

    const Status differs = golden_ || question_.aim == Aim::stress ? Status::fail : Status::no_golden;
    if (is_hopeless) return conclude(differs, lead, Verdict::Doubt::machine_too_busy);

    const auto find = [&](auto predicate) {
      return std::ranges::find_if(compared, [&](std::size_t i) { return predicate(attempts_[i]); });
    };
    if (const auto failed = find([](const Attempt& one) { return one.end != End::well; });
        failed != compared.end()) {
      const bool always_skipped =
          find([](const Attempt& one) { return one.end != End::skipped; }) == compared.end();
      const Status status = status_of(attempts_[*failed]);
      return conclude(status == Status::skip && !always_skipped ? Status::error : status, *failed);
    }
    if (find([&](const Attempt& one) { return one.text.digest != attempts_[lead].text.digest; }) !=
        compared.end()) {
      return conclude(differs, lead, Verdict::Doubt::unstable);
    }
    if (question_.aim == Aim::stress) return conclude(Status::pass, lead);

    // On a busy machine all attempts can agree on a late duration. The fast clock is never late.
    if (find([](const Attempt& one) { return one.terms.fast_clock || !was_disturbed(one); }) !=
        compared.end()) {
      return conclude(status_of(attempts_[lead]), lead);
    }
    if (may_repeat(all.at(0))) return Next{again_alone(attempts_[lead].terms)};
    return conclude(differs, lead, Verdict::Doubt::machine_too_busy);
  }

  const Question& question_;
  const std::optional<Fingerprint>& golden_;
  std::span<const Attempt> attempts_;
  std::map<Excuse, std::size_t> repeats_;
  std::vector<std::string> notes_;
  std::vector<std::string> fallbacks_;
};

}  // namespace

Decision judge(const Question& question, const std::optional<Fingerprint>& golden,
               std::span<const Attempt> attempts) {
  return Hearing(question, golden, attempts).decide();
}

}  // namespace labrun

// The judge alone: no process is started.
#include "engine/judge.hpp"

#include <gmock/gmock.h>

#include <functional>

#include "base/strings.hpp"
#include "support/property.hpp"

namespace labrun {
namespace {

using Aim = Question::Aim;
using End = Attempt::End;
using Doubt = Verdict::Doubt;

constexpr std::string_view golden = "clean-up  0.30 s\n";
constexpr std::string_view late = "clean-up  0.36 s\n";
constexpr std::string_view early = "clean-up  0.20 s\n";
constexpr std::string_view other = "cut short\n";

Attempt printing(std::string_view text, Attempt attempt = {.seconds = 0.5}) {
  attempt.end = End::well;
  attempt.matches = text == golden;
  attempt.text = fingerprint_of(text);
  return attempt;
}

Attempt ending(End end, Attempt attempt = {.seconds = 0.5}) {
  attempt = printing(golden, attempt);
  attempt.end = end;
  attempt.reason = "went wrong";
  return attempt;
}

const Attempt match = printing(golden);
const Attempt held{.seconds = 0.5, .held_back = 0.06};
const Attempt crowded{.seconds = 0.5, .held_back = 0.3, .had_company = true, .outnumbered = true};

struct Hearing {
  Verdict verdict;
  std::vector<Attempt> attempts;

  // A letter for each attempt: fast, warm, both, alone, loaded or plain.
  std::string terms() const {
    std::string letters;
    for (const auto& attempt : attempts) {
      const Terms& terms = attempt.terms;
      letters += terms.is_shortcut() ? " fwb"[(terms.fast_clock ? 1 : 0) + (terms.warm_start ? 2 : 0)]
                                     : "pal"[static_cast<int>(terms.lane)];
    }
    return letters;
  }
};

Hearing hear(const Question& question, bool has_golden, const std::function<Attempt(std::size_t)>& make) {
  const auto expected = has_golden ? std::optional(fingerprint_of(golden)) : std::nullopt;
  for (std::vector<Attempt> attempts; attempts.size() < 100;) {
    Decision decision = judge(question, expected, attempts);
    if (auto* const verdict = std::get_if<Verdict>(&decision)) return {*verdict, attempts};
    const auto& next = std::get<std::vector<Terms>>(decision);
    if (next.empty()) throw std::logic_error("the judge asks for nothing");
    for (const Terms& terms : next) {
      Attempt attempt = make(attempts.size());
      attempt.terms = terms;
      attempt.matches &= has_golden;
      // Only a shortcut can give up.
      if (attempt.end == End::discarded && !terms.is_shortcut()) attempt.end = End::broken;
      attempts.push_back(std::move(attempt));
    }
  }
  throw std::logic_error("the judge does not come to an end");
}

struct Case {
  std::string name;
  Question question;
  std::vector<Attempt> attempts;  // the last one repeats
  Status status;
  std::string terms;
  bool is_noted = false;
  Doubt doubt = Doubt::none;
  bool has_golden = true;
};

const Question check;
const Question fast{.fast_clock = true};
const Question both{.fast_clock = true, .warm_start = true};
const Question bless{.aim = Aim::bless, .runs = 5};
const Question quick_bless{.aim = Aim::bless, .runs = 5, .fast_clock = true, .warm_start = true};
const Question stress{.aim = Aim::stress, .runs = 4};
const Question xfail{.expects_failure = true};

std::vector<Case> cases() {
  using enum Status;
  const Attempt differs = printing(other);
  const Attempt no_clock = ending(End::discarded, {.gave_up = Attempt::GaveUp::fast_clock});
  const Attempt no_fork = ending(End::discarded, {.gave_up = Attempt::GaveUp::warm_start});
  const Attempt held_late = printing(late, held);
  return {
      {"a match", check, {match}, pass, "p"},
      {"another text", check, {differs, match}, fail, "p"},
      {"no golden", check, {match}, no_golden, "p", false, Doubt::none, false},
      {"the golden, and a bad exit", check, {ending(End::badly), match}, error, "p"},
      {"the golden, and a timeout", check, {ending(End::timed_out), match}, timeout, "p"},
      {"no start", check, {ending(End::broken, crowded), match}, error, "p"},
      {"skip_when", check, {ending(End::skipped, crowded)}, skip, "p"},
      {"serial", {.serial = true}, {match}, pass, "a"},

      {"late, and held back as long", check, {printing(late, held), match}, pass, "pa", true},
      {"late, and not held back", check, {printing(late), match}, fail, "p"},
      {"late by more than it was held back", check, {printing("clean-up  0.49 s\n", held), match}, fail, "p"},
      {"late by more than it ran",
       check,
       {printing(late, {.seconds = 0.1, .held_back = 0.09}), match},
       fail,
       "p"},
      {"early", check, {printing(early, held), match}, fail, "p"},
      {"always late", check, {printing(late, held)}, fail, "paaa", true},
      {"crowded, and right twice alone", check, {printing(other, crowded), match}, pass, "paa", true},
      {"crowded, and right once alone", check, {printing(other, crowded), match, differs}, fail, "paa", true},
      {"crowded, with no time of its own to lose",
       check,
       {printing(other, {.seconds = 0.305, .held_back = 0.3, .had_company = true}), match},
       fail,
       "p"},
      {"crowded until its time was up", check, {ending(End::timed_out, crowded), match}, pass, "pa", true},
      {"suspended", check, {printing(other, {.was_suspended = true}), match}, pass, "pa", true},

      {"a shortcut confirms", fast, {match}, pass, "f"},
      {"a shortcut gives up", fast, {ending(End::discarded), match}, pass, "fp"},
      {"the clock gives up", both, {no_clock, match}, pass, "bw"},
      {"the warm start gives up", both, {no_fork, match}, pass, "bf"},
      {"each gives up in turn", both, {no_fork, no_clock, match}, pass, "bfp"},
      {"a shortcut differs", fast, {differs, match}, pass, "fpp", true},
      {"a shortcut differs, and so does a plain run", fast, {differs, match, differs}, fail, "fpp", true},
      {"a shortcut has nothing to confirm", fast, {match}, no_golden, "p", false, Doubt::none, false},

      {"an expected failure", labrun::xfail, {differs}, Status::xfail, "p"},
      {"an expected failure that matches", labrun::xfail, {match}, fail, "p"},
      {"an expected failure that crashes", labrun::xfail, {ending(End::badly)}, error, "p"},
      {"an expected failure that hangs", labrun::xfail, {ending(End::timed_out)}, timeout, "p"},

      {"bless of a match", bless, {match}, pass, "p"},
      {"bless of a new text", bless, {differs}, fail, "ppppp"},
      {"bless with shortcuts", quick_bless, {differs}, no_golden, "ppbbb", false, Doubt::none, false},
      {"bless of a text that varies once",
       bless,
       {differs, differs, match, differs},
       fail,
       "ppppp",
       false,
       Doubt::unstable},
      {"bless of a duration that varies by itself",
       bless,
       {match, match, printing(late), match},
       no_golden,
       "ppppp",
       false,
       Doubt::unstable,
       false},
      {"bless of a duration that was late once",
       bless,
       {match, match, printing(late, held), match},
       no_golden,
       "pppppa",
       true,
       Doubt::none,
       false},
      {"bless on a machine that is always busy",
       bless,
       {printing(late, held)},
       no_golden,
       "pppppaaa",
       false,
       Doubt::machine_too_busy,
       false},
      {"bless where only the fast clock is ever on time",
       quick_bless,
       {held_late, held_late, match, match, match, held_late},
       no_golden,
       "ppbbbaaaaaa",
       false,
       Doubt::machine_too_busy,
       false},
      {"bless of what fails once", bless, {differs, ending(End::badly), differs}, error, "ppppp"},

      {"stress of a stable text", stress, {differs}, pass, "ppll"},
      {"stress of a duration that is late under load",
       stress,
       {match, match, printing(late)},
       pass,
       "ppll",
       true},
      {"stress of one that is late with no load",
       stress,
       {match, printing(late), match},
       fail,
       "ppll",
       false,
       Doubt::unstable},
  };
}

TEST(Judge, DecidesEachCaseOfTheTable) {
  for (const Case& one : cases()) {
    SCOPED_TRACE(one.name);
    const Hearing hearing = hear(one.question, one.has_golden, [&](std::size_t i) {
      return one.attempts[std::min(i, one.attempts.size() - 1)];
    });
    EXPECT_EQ(name_of(hearing.verdict.status), name_of(one.status));
    EXPECT_EQ(hearing.terms(), one.terms);
    EXPECT_EQ(!hearing.verdict.notes.empty(), one.is_noted);
    EXPECT_EQ(hearing.verdict.doubt, one.doubt);
  }
}

TEST(Judge, StoresNoDurationThatOnlyRunsWhichWereHeldBackAgreeOn) {
  const Hearing hearing =
      hear(bless, false, [](std::size_t i) { return i < 5 ? printing(late, held) : match; });
  EXPECT_EQ(hearing.verdict.doubt, Doubt::none);
  EXPECT_EQ(hearing.attempts[hearing.verdict.attempt].text.digest, match.text.digest);
}

TEST(Judge, KeepsTheFirstReadingOfTheClockHoweverCrowdedItWas) {
  const Hearing hearing = hear(bless, false, [](std::size_t i) {
    return printing(i == 0 ? "at 10:11:12\n" : "at 10:11:13\n", crowded);
  });
  EXPECT_EQ(hearing.verdict.doubt, Doubt::unstable);
}

bool either() {
  return below(2) == 0;
}

Attempt any_attempt() {
  Attempt attempt{.seconds = static_cast<double>(below(100)) / 100,
                  .had_company = either(),
                  .outnumbered = either(),
                  .was_suspended = below(8) == 0,
                  .ended_unseen = below(8) == 0};
  attempt.held_back = either() ? 0 : attempt.seconds * static_cast<double>(below(10)) / 10;
  attempt = printing(std::array{golden, late, late, early, other}[below(5)], attempt);
  attempt.matched_as_first_released = either();
  if (below(3) == 0) {
    attempt.end = std::array{End::broken, End::badly, End::timed_out, End::skipped, End::discarded}[below(5)];
  }
  return attempt;
}

Question any_question(Aim aim) {
  return {aim, aim == Aim::check ? 1 : 5, either(), either(), either(), below(6) == 0};
}

TEST(Judge, GivesNoPassWithoutAMatchThatEndedWell) {
  expect_always(3000, [] {
    const Aim aim = std::array{Aim::check, Aim::bless, Aim::upgrade, Aim::observe}[below(4)];
    const Hearing hearing = hear(any_question(aim), below(5) > 0, [](std::size_t) { return any_attempt(); });
    const Attempt& decisive = hearing.attempts.at(hearing.verdict.attempt);
    RC_ASSERT(hearing.verdict.status != Status::pass || (decisive.matches && decisive.end == End::well));
  });
}

TEST(Judge, LetsAShortcutOnlyConfirm) {
  expect_always(3000, [] {
    const Hearing hearing = hear(any_question(either() ? Aim::check : Aim::bless), either(),
                                 [](std::size_t) { return any_attempt(); });
    RC_ASSERT(hearing.verdict.status == Status::pass ||
              !hearing.attempts[hearing.verdict.attempt].terms.is_shortcut());
  });
}

TEST(Judge, NeverPassesOverAPlainFailureInSilence) {
  expect_always(3000, [] {
    const Hearing hearing = hear(any_question(Aim::check), true, [](std::size_t) { return any_attempt(); });
    const bool one_failed = std::ranges::any_of(hearing.attempts, [](const Attempt& attempt) {
      return !attempt.terms.is_shortcut() && (!attempt.matches || attempt.end != End::well);
    });
    RC_ASSERT(hearing.verdict.status != Status::pass || !one_failed || !hearing.verdict.notes.empty());
  });
}

}  // namespace
}  // namespace labrun

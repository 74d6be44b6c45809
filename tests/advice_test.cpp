// What labrun proposes for output that varies or will not last. No process runs here.
#include "compare/advice.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "base/strings.hpp"
#include "compare/lasting.hpp"
#include "compare/tokens.hpp"
#include "support/property.hpp"

namespace labrun {
namespace {

using namespace std::chrono_literals;
using Texts = std::vector<std::string>;
using Random = std::mt19937_64;

Variation study(const Texts& texts) {
  return study_variation({texts.begin(), texts.end()});
}

// The one text that the advice makes of them, or "refused".
std::string settled(const Texts& texts) {
  const Variation variation = study(texts);
  return variation.settles ? remask(texts[0], variation.advice) : "refused";
}

TEST(Advice, HidesTheTokensThatVariedAndNoOthers) {
  const std::vector<std::pair<Texts, std::string>> cases = {
      {{"3f9a01bc:valid:77e0aa1f\n", "b20c44de:valid:0a1b2c3d\n"}, "<hex>:valid:<hex>\n"},
      {{"limit 0.30 s\nreply after 812 ms\n", "limit 0.30 s\nreply after 77 ms\n"},
       "limit 0.30 s\nreply after <N> ms\n"},
      {{"pid 4711\nprocess 3 of 5\n", "pid 815\nprocess 3 of 5\n"}, "pid <N>\nprocess 3 of 5\n"},
      {{"at 10:11:12 since 1970-01-01\n", "at 10:11:13 since 1970-01-01\n"},
       "at <timestamp> since 1970-01-01\n"},
      {{"roll 1 gave 4\nroll 2 gave 6\n", "roll 1 gave 2\nroll 2 gave 5\n"},
       "roll 1 gave <N>\nroll 2 gave <N>\n"},
      {{"took    7 of 9\n", "took 1234 of 9\n"}, "took <N> of 9\n"},
      {{"size [  7] 12  |\n", "size [123] 4567|\n"}, "size [<N>] <N>|\n"},
      {{" 1 rows 5 us\n10 rows 81 us\n", " 1 rows 7 us\n10 rows 93 us\n"},
       " 1 rows <N> us\n10 rows <N> us\n"},
      {{"made <tmpdir>/job_gs1x6vep.d\n", "made <tmpdir>/job_qq_k2mza.d\n"}, "made <tmpdir>/job_<name>.d\n"},
      {{"datetime(2031, 1, 4, 20, 58, 42, 75258)\n", "datetime(2031, 1, 4, 20, 58, 43, 1250)\n"},
       "datetime(<timestamp>)\n"},
      {{"head 0xc000012a08 magic 0xdeadbeef\n", "head 0xc0000b4010 magic 0xdeadbeef\n"},
       "head <addr> magic 0xdeadbeef\n"},
      {{"#<Object:0x00007f31a2b4c5d8>\n", "#<Object:0x00007fe0119a0c40>\n"}, "#<Object:<addr>>\n"},
      {{"<0x0d>7%<0x0d>100% 40 files\n", "<0x0d>3%<0x0d>61%<0x0d>100% 40 files\n"}, "100% 40 files\n"},
  };
  for (const auto& [texts, expected] : cases) EXPECT_EQ(settled(texts), expected) << texts[0];
}

TEST(Advice, SortsOnlyWhatMoved) {
  EXPECT_EQ(settled({"z\nb\na\ny\nx\n", "z\na\nb\ny\nx\n"}), "z\na\nb\ny\nx\n");
  EXPECT_EQ(settled({"{'b', 'a'} [3, 1]\n{'z', 'y'}\n", "{'a', 'b'} [3, 1]\n{'z', 'y'}\n"}),
            "{'a', 'b'} [3, 1]\n{'z', 'y'}\n");
  EXPECT_EQ(settled({"run 4711 {'b', 'a'}\n", "run 815 {'a', 'b'}\n"}), "run <N> {'a', 'b'}\n");
}

TEST(Advice, RefusesWhatItCouldSettleOnlyByHidingMore) {
  const std::vector<Texts> cases = {
      {"ticket\n0b5e8f7a-1c2d-4e3f-9a8b-7c6d5e4f3a2b\n", "ticket\n9f8e7d6c-5b4a-4c3d-8e2f-1a0b9c8d7e6f\n"},
      {"start\n2031-05-06 10:11:12\n", "start\n2031-05-06 10:11:13\n"},
      {"[17, 4]\n", "[3, 99]\n"},
      {"winner: ann\n", "winner: bob\n"},
      {"retry\n", "retry\nretry\n"},
      {"value 42\nvalue 4711\n", "value 42\nvalue 815\n"},
      {"seen {'a', 'b'}\n", "seen {'c', 'a'}\n"},
  };
  for (const auto& texts : cases) EXPECT_EQ(settled(texts), "refused") << texts[0];
}

using Noise = std::string (*)(Random&);

std::string shuffled(Texts pieces, Random& random, std::string_view separator) {
  std::ranges::shuffle(pieces, random);
  return join(pieces, separator);
}

constexpr std::array<Noise, 10> noises = {
    [](Random& r) { return fmt::format("{:08x}-{:04x}-4abc-8def-{:012x}", r() >> 32, r() >> 48, r() >> 16); },
    [](Random& r) { return std::to_string(r() % 1'000'000'000); },
    [](Random& r) { return fmt::format("{:>12}", r() >> (30 + r() % 12)); },
    [](Random& r) { return fmt::format("{}.{:09}", r() % 100, r() % 1'000'000'000); },
    [](Random& r) { return fmt::format("{:016x}", r()); },
    [](Random& r) { return fmt::format("0x{:08x}", r() >> 32); },
    [](Random& r) { return fmt::format("2031-05-06 10:11:12.{:06}", r() % 1'000'000); },
    [](Random& r) { return "tmp" + shuffled({"k", "x", "7", "q", "z", "w", "m", "v"}, r, ""); },
    [](Random& r) { return "{" + shuffled({"'ant'", "'bee'", "'cow'", "'doe'", "'elk'"}, r, ", ") + "}"; },
    [](Random& r) { return fmt::format("#<Object:0x00007f{:010x}>", r() >> 24); },
};

// Lines with noise on both sides of their claims. Each claim can be changed by itself.
struct Script {
  struct Line {
    Noise before;
    Noise after;
    std::string separator;
  };

  std::vector<Line> lines;
  Texts claims;  // two for each line

  std::string run(Random& random) const {
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const auto& [before, after, separator] = lines[i];
      const std::string left = before(random);
      text += join({claims[2 * i], left, claims[2 * i + 1], after(random)}, separator) + "\n";
    }
    return text;
  }
};

TEST(Advice, SettlesNoiseOfEachClassAndAnyChangeToAClaimStillShows) {
  const Texts labels = {"order", "итог", "a.*b", "cost in $"};
  const Texts claims = {"accepted", "42", "0.30 s", "1999-12-31", "deadbeef", "0x1f40", "-1", "v2"};
  expect_always(150, [&] {
    Script script;
    for (std::size_t i = 0, count = 1 + below(labels.size()); i < count; ++i) {
      // Rules cannot reach between the brackets of a line that has a set, so that comes last.
      const std::size_t before = below(noises.size() - 1);
      script.lines.push_back({noises.at(before == 8 ? 9 : before), noises.at(below(noises.size())),
                              Texts{" ", " | ", ", ", "="}[below(4)]});
      script.claims.insert(script.claims.end(), {labels[i], claims[below(claims.size())]});
    }
    Random random(below(1'000'000));
    Texts texts(10);
    for (auto& text : texts) text = script.run(random);
    RC_LOG() << texts[0] << texts[1];
    const Variation variation = study(texts);
    RC_ASSERT(variation.settles);
    const std::string golden = remask(texts[0], variation.advice);
    RC_LOG() << golden;
    RC_ASSERT(remask(script.run(random), variation.advice) == golden);

    for (auto& claim : script.claims) {
      const std::string kept = claim;
      for (const auto& other : {claims[below(claims.size())], kept + "0", std::string()}) {
        claim = other;
        RC_ASSERT((remask(script.run(random), variation.advice) == golden) == (other == kept));
      }
      claim = kept;
    }
  });
}

// What bless would store on 6 May 2031, once settled.
std::string lasting(const std::string& text, MaskSet chosen = 0) {
  const Variation study = study_lasting(text, {}, chosen, 2031y / 5 / 6);
  if (!study.will_not_last) return "as it is";
  return study.settles ? remask(text, study.advice) : "refused";
}

TEST(Lasting, TodaysDateIsMaskedInAnySpellingAndNoOtherDateIs) {
  for (const std::string date :
       {"2031-05-06", "06.05.2031", "5/6/2031", "20310506", "20310506_101112", "6 May 2031",
        "Tuesday, May 6th, 2031", "2031, 5, 6", "06/May/2031", "2031-05-06T10:11"}) {
    EXPECT_EQ(lasting("on " + date + ", 3 items\n"), "on <timestamp>, 3 items\n") << date;
    EXPECT_EQ(lasting("on " + date + " since 1969-07-20\n"), "on <timestamp> since 1969-07-20\n") << date;
  }
  EXPECT_EQ(lasting("wrote log_20310506_a.txt\n"), "wrote log_<timestamp>_a.txt\n");
  EXPECT_EQ(lasting("on 2031-05-07\n"), "as it is");
  EXPECT_EQ(lasting("on 2031-05-06\n", mask_named("timestamp")), "as it is");
}

TEST(Lasting, ADateThatIsTheClaimIsRefused) {
  EXPECT_EQ(lasting("2031-05-06\n"), "refused");
  EXPECT_EQ(lasting("today 2031-05-06\ntomorrow 2031-05-07\n"), "refused");
}

TEST(Lasting, WhatIsLeftOfAClockReadingIsSeen) {
  const auto now = std::chrono::sys_days(2031y / 5 / 6) + 22h + 7min;
  for (const char* text : {"at 22:07\n", "at 10:06 PM\n", "May  6 <timestamp> host\n"})
    EXPECT_TRUE(tells_part_of_the_time(text, now)) << text;
  for (const char* text : {"at 22:30\n", "lap 1:22:07\n", "May 16 <timestamp>\n"})
    EXPECT_FALSE(tells_part_of_the_time(text, now)) << text;
}

TEST(Lasting, RunnersHashesAndInternalsLoseOnlyWhatWillChange) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"runner", "--- PASS: TestAdd (0.00s)\n", "--- PASS: TestAdd (<N>s)\n"},
      {"runner", "== 1 failed, 2 passed in 0.01s ==\n", "== 1 failed, 2 passed in <N>s ==\n"},
      {"runner", "test result: ok. 1 passed; finished in 0.00s\n",
       "test result: ok. 1 passed; finished in <N>s\n"},
      {"identity", "on java.lang.Object@704d6e83\n", "on java.lang.Object@<hash>\n"},
      {"internals", "Node.js v18.20.4\n", "Node.js <version>\n"},
      {"internals", "  at run (node:internal/main:28:49)\n", "  at run (node:internal/main:<line>)\n"},
  };
  for (const auto& [mask, text, expected] : cases) {
    EXPECT_EQ(lasting(text), expected);
    EXPECT_EQ(lasting(text, mask_named(mask)), "as it is");
  }
  EXPECT_EQ(lasting("mail Ann@deadbeef.org, 3 passed in all\n"), "as it is");
}

}  // namespace
}  // namespace labrun

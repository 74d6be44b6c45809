// `labrun help` and the man page.
#include "base/strings.hpp"
#include "support/sandbox.hpp"

namespace labrun {
namespace {

using Help = Sandbox;

TEST_F(Help, IsTheSameAsTheFlagWithNoLabOrABrokenOne) {
  EXPECT_THAT(labrun({"help"}), Exits(0, labrun({"--help"}).out));
  write("lab.json", "{");
  EXPECT_THAT(labrun({"help", "bless"}), Exits(0, "--prune"));
  EXPECT_EQ(labrun({"help", "runtimes", "install"}).out, labrun({"runtimes", "install", "--help"}).out);
  EXPECT_THAT(labrun({"help", "blss"}), Exits(2, "did you mean \"bless\""));
}

TEST_F(Help, YieldsOnlyToAProbeWithExactlyThatId) {
  write("probes/helpers.sh", "echo from helpers\n");
  EXPECT_THAT(labrun({"help"}), Exits(0, "--version"));
  EXPECT_THAT(labrun({"run", "help"}), Exits(1, "from helpers"));
  write("probes/help.sh", "echo from the probe\n");
  EXPECT_THAT(labrun({"help"}), Exits(1, "from the probe"));
}

TEST_F(Help, ManPageRendersCleanlyAndHoldsEveryCommandFlagAndExample) {
  write("labrun.1", labrun({"__manual", LABRUN_SOURCE_DIR "/packaging/labrun.1.in"}).out);
  const auto man = shell("LC_ALL=C.UTF-8 MANWIDTH=200 man --warnings=w --local-file labrun.1");
  ASSERT_EQ(man.status, 0) << man;
  EXPECT_EQ(man.err, "");

  const auto words_after = [&](const std::string& line) {
    std::vector<std::string> words;
    const std::string offered = labrun({"__complete", "fish", line}).out;
    for (auto entry : split_lines(offered)) {
      if (contains(entry, "\t")) words.emplace_back(take_until(entry, '\t'));
    }
    return words;
  };
  const auto commands = words_after("labrun help ");
  EXPECT_THAT(commands, testing::IsSupersetOf({"run", "bisect"}));
  for (const auto& command : commands) {
    EXPECT_THAT(man.out, HasSubstr("\n   labrun " + command));
    for (const auto& flag : words_after("labrun " + command + " --")) EXPECT_THAT(man.out, HasSubstr(flag));
  }
  EXPECT_THAT(man.out, HasSubstr("labrun check 'asio/*' --fail-fast\n"));
}

}  // namespace
}  // namespace labrun

// When the machine fails labrun or a probe floods it, it says so, and no golden is lost.
#include <csignal>
#include <random>

#include "support/lifeline.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class Fault : public Workbench {
 protected:
  void probes_expecting_hi(int count, const std::string& script = "echo hi") const {
    for (int i = 0; i < count; ++i) {
      write(fmt::format("probes/{}.sh", i), script + "\n");
      write(fmt::format("expected/{}.txt", i), "hi\n");
    }
  }

  // Root may write anywhere, so for root the command runs as nobody, from a copy that nobody can reach.
  Finished as_ordinary_user(const std::string& command) const {
    if (::geteuid() != 0) return shell(command);
    fs::remove(outside.path() / "bin/labrun");
    fs::copy(LABRUN_PROGRAM, outside.path() / "bin/labrun");
    return shell("chown -R 65534 .. && setpriv --reuid 65534 --regid 65534 --clear-groups bash -c " +
                 shell_quote(command));
  }

  // The sanitizers reserve terabytes of address space, so they get no cap.
  Finished within_memory(int mebibytes, const std::string& command) const {
    return shell(LABRUN_SANITIZED ? command : fmt::format("ulimit -v {}; {}", mebibytes * 1024, command));
  }
};

TEST_F(Fault, SigkillAtAnyPointOfBlessLeavesEachRuntimeItsOldTextOrItsNew) {
  const auto text = [](char letter) { return std::string(20'000, letter) + "\n"; };
  // The shared golden changes, one override is added, one changes and one goes: ten events at least.
  const Files change = {{"one", "ac"}, {"two", "aa"}, {"three", "bd"}, {"four", "cc"}};
  Json settings = {{"primary", "one"}};
  for (const auto& [name, letters] : change) {
    write(name, text(letters[1]));
    settings["runtimes"][name] = {{"command", {"cat", "{lab}/" + name}}, {"files", {"*"}}};
  }
  write("lab.json", settings.dump());
  write("probes/a", "");

  std::mt19937 random(116720);
  std::set<std::string> outcomes;
  for (int trial = 0; trial < 200 && !HasFailure(); ++trial) {
    fs::remove_all(root / "expected");
    write("expected/a.txt", text('a'));
    write("expected/a@three.txt", text('b'));
    write("expected/a@four.txt", text('c'));
    const unsigned events = random() % 11;
    kill_after({"bless"}, "expected", events, std::chrono::microseconds(events == 0 ? random() % 10'000 : 0));

    std::string outcome;
    for (const auto& [name, letters] : change) {
      const std::string own = "expected/a@" + name + ".txt";
      const std::string expected = read(exists(own) ? own : "expected/a.txt");
      EXPECT_TRUE(expected == text(letters[0]) || expected == text(letters[1]))
          << name << ", trial " << trial;
      outcome += expected[0];
    }
    outcomes.insert(outcome);
  }
  EXPECT_GT(outcomes.size(), 1) << "the kills fell on one side of the change only";
  EXPECT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(statuses(), "pass pass pass pass");
}

TEST_F(Fault, AFullDiskChangesNoGolden) {
  declare_shells({"one", "two"});
  probe("a", "[ $WHO = one ] && seq 20000 || echo short");
  write("expected/a.txt", "old\n");
  EXPECT_THAT(shell("ulimit -f 16; labrun bless"), Exits(2, "cannot write"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", "old\n"}}));
}

TEST_F(Fault, AReadOnlyLabChecksButDoesNotBless) {
  probes_expecting_hi(1);
  write("probes/new.py", "");
  EXPECT_THAT(as_ordinary_user("chmod -R a-w . && labrun check 0"), Exits(0, "1 passed"));
  EXPECT_THAT(as_ordinary_user("labrun bless"), Exits(2, "expected/new.txt: Permission denied"));
  EXPECT_THAT(as_ordinary_user("chmod 0 expected/0.txt && labrun check 0"),
              Exits(1, "0.txt: Permission denied"));
  EXPECT_THAT(as_ordinary_user("chmod 0 probes && labrun"), Exits(2, "probes: Permission denied"));
}

TEST_F(Fault, CopyWorksFromAReadOnlyLab) {
  probes_expecting_hi(1, "echo hi >data/new; cat data/new data/input");
  write("data/input", "");
  write("lab.json", R"({"defaults": {"copy": ["data"]}})");
  EXPECT_THAT(as_ordinary_user("chmod -R a-w . && labrun"), Exits(0, "1 passed"));
}

TEST_F(Fault, DamagedOrUnwritableStateChangesNoVerdict) {
  probes_expecting_hi(1);
  write("probes/wrong.py", "print('ho')\n");
  write("expected/wrong.txt", "hi\n");
  for (const std::string damage : {"truncate -s -2", "truncate -s 20", "sed -i 's/\\t/\\t\\t/2'",
                                   "sed -i s/3[.]/4./g", "shred -x -n 1", "sh -c 'rm $0; mkdir $0'"}) {
    ASSERT_EQ(statuses(), "pass fail");
    const std::string version = results()[1]["version"];
    ASSERT_THAT(shell("find ~ -type f -print0 | xargs -0 -n 1 " + damage), Exits(0, ""));
    const Json rerun = results({"--failed"});
    const Json& failed = rerun.at(rerun.size() - 1);
    EXPECT_EQ(Json({failed["status"], failed["version"]}), Json({"fail", version})) << damage;
  }
  environment["HOME"] = root / "expected/0.txt/home";
  EXPECT_EQ(statuses(), "pass fail");
  environment.erase("HOME");
  EXPECT_EQ(statuses({"--failed"}), "pass fail");
}

TEST_F(Fault, FailedDoesNotPassOnARecordThatCouldNotBeUpdated) {
  probes_expecting_hi(2);
  const std::string command =
      "labrun; chmod -R a-w ~; echo 'echo ho' >probes/1.sh; labrun; echo again; labrun --failed";
  EXPECT_THAT(as_ordinary_user(command), Exits(1, "+ ho"));
}

TEST_F(Fault, TwoLabrunsAtOnceKeepEachOthersWork) {
  declare_shells({"one", "two"});
  probes_expecting_hi(20, "echo $WHO");
  auto first = start_labrun({"bless", "--runtime", "one"});
  auto second = start_labrun({"bless", "--runtime", "two"});
  EXPECT_THAT(first.wait(), Exits(0, "written"));
  EXPECT_THAT(second.wait(), Exits(0, "written"));
  EXPECT_THAT(labrun({}), Exits(0, "40 passed"));
  EXPECT_EQ(goldens().size(), 40);
}

TEST_F(Fault, SixtyFourDescriptorsAreEnough) {
  probes_expecting_hi(120, "echo hi; exec sleep 0.1");
  for (const std::string clock : {"real", "fast"}) {
    EXPECT_THAT(shell("ulimit -n 64; labrun -j100 --clock " + clock), Exits(0, "120 passed"));
  }
}

TEST_F(Fault, AReportThatIsLostIsNoPass) {
  probes_expecting_hi(1);
  const auto before = snapshot();
  EXPECT_THAT(shell("labrun >&-"), Exits(2, "cannot write the output"));
  EXPECT_THAT(shell("labrun >/dev/full"), Exits(2, "No space left"));
  EXPECT_THAT(shell("labrun <&- 2>&-"), Exits(0, "1 passed"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Fault, WhenItsReaderGoesLabrunEndsItsProbesAndDiesOfSigpipe) {
  const Lifeline lifeline(home());
  ASSERT_EQ(shell("mkfifo ~/started ~/reader-gone").status, 0);
  probe("a", "cat ~/started ~/reader-gone");
  probe("b", std::string(Lifeline::hold) + "echo >~/started; sleep 600");
  EXPECT_EQ(shell("set -o pipefail; labrun -j2 | { exec <&-; echo >~/reader-gone; }").status, 128 + SIGPIPE);
  EXPECT_TRUE(lifeline.has_ended());
}

TEST_F(Fault, EndlessOutputIsCutOffAtTheLimit) {
  for (const char* flood : {"yes 'a line that is printed for ever'", "cat /dev/zero"}) {
    probes_expecting_hi(1, flood);
    const auto run = within_memory(1024, "labrun bless");
    EXPECT_THAT(run, Exits(1, "the limit is 64 MiB")) << flood;
    EXPECT_LT(run.out.size(), 10'000);
    EXPECT_EQ(read("expected/0.txt"), "hi\n");
  }
}

TEST_F(Fault, OneHugeLineBelowTheLimitIsCompared) {
  const std::string line = "head -c 60000000 /dev/zero | tr '\\0' x";
  write("lab.json", R"({"defaults": {"timeout": 600}})");
  probes_expecting_hi(1, line + "; echo");
  ASSERT_EQ(shell("sh probes/0.sh >expected/0.txt").status, 0);
  EXPECT_THAT(within_memory(512, "labrun"), Exits(0, "1 passed"));
  write("probes/0.sh", line + "; echo y");
  const auto run = within_memory(512, "labrun");
  EXPECT_THAT(run, Exits(1, "xxxy\n"));
  EXPECT_LT(run.out.size(), 10'000);
}

TEST_F(Fault, BlessStressAndExplainHoldLittleMoreThanOneOutput) {
  // Five outputs of each would pass the cap, and so would a record of each change.
  write("lab.json", R"({"defaults": {"timeout": 600}})");
  for (int i = 0; i < 4; ++i)
    write(fmt::format("probes/{}.sh", i), fmt::format("yes \"$(seq -s. {} 99)\" | head -c 16000000\n", i));
  EXPECT_THAT(within_memory(256, "labrun bless"), Exits(0, "4 goldens written"));
  EXPECT_THAT(within_memory(256, "labrun stress -n 5"), Exits(0, "4 stable"));
  probe("many", "yes Task-1 | head -n 250000");
  EXPECT_THAT(within_memory(96, "labrun check many --explain"), Exits(1, "more"));
}

TEST_F(Fault, TwentyLoudProbesAtOnceNeedLittleMoreMemoryThanOne) {
  // Together they print more than the cap.
  write("lab.json", R"({"defaults": {"timeout": 600, "output_limit": 16}})");
  probes_expecting_hi(20, "sleep 0.2; yes 'a line that is printed for ever, by each of twenty probes'");
  EXPECT_THAT(within_memory(256, "labrun -j20"), Exits(1, "20 in error"));
}

}  // namespace
}  // namespace labrun

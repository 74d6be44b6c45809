// What a probe's process is given, and that nothing of it outlives labrun.
#include <sys/wait.h>

#include <csignal>

#include "support/lifeline.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class Process : public Workbench {
 protected:
  std::string output(const std::string& id) const { return results({"run", id})[0].value("output", ""); }

  void probe_on_lifeline(const std::string& script) const {
    probe("a", Lifeline::hold + script);
    write("expected/a.txt", "hi\n");
  }

  std::vector<fs::path> temporary_files() const { return list_folder(outside.path() / "tmp"); }

  Lifeline lifeline{home()};
};

TEST_F(Process, TheCallersEnvironmentMakesNoDifference) {
  write("probes/a.py",
        "import os, sys, time\nprint(sorted(os.environ.items()), sys.flags, time.tzname, 'é')\n");
  const std::string plain = output("a");
  EXPECT_THAT(plain, HasSubstr("('UTC', 'UTC') é"));
  environment.insert({{"FORCE_COLOR", "1"},
                      {"PYTHONASYNCIODEBUG", "1"},
                      {"PYTHONWARNINGS", "error"},
                      {"PYTHONHASHSEED", "7"},
                      {"LANG", "C"},
                      {"LC_ALL", "POSIX"},
                      {"TZ", "JST-9"}});
  EXPECT_EQ(output("a"), plain);
}

TEST_F(Process, GetsItsArgumentsAndVariablesAsText) {
  write("lab.json", R"({"defaults": {"args": ["{id}", "{file}", "$HOME; *"], "env": {"SET": "{lab}/x"},
                                     "pass_env": ["PASSED", "UNSET"]}})");
  environment.insert({{"PASSED", "yes"}, {"WITHHELD", "no"}});
  probe("a", R"(printf '%s\n' "$@" "$SET" "$PASSED" "${WITHHELD-none}" "${UNSET-none}")");
  EXPECT_EQ(output("a"), "a\n<lab>/probes/a.sh\n$HOME; *\n<lab>/x\nyes\nnone\nnone\n");
}

TEST_F(Process, StartsInAnEmptyFolderThatIsRemoved) {
  probe("a", "pwd; ls -A; mkdir -p locked/in; chmod 0 locked");
  EXPECT_EQ(output("a"), "<tmp>\n");
  EXPECT_THAT(temporary_files(), IsEmpty());
}

TEST_F(Process, CopyGivesEachRunItsOwnFiles) {
  write("lab.json", R"({"defaults": {"copy": ["input.txt", "data/deep"]}})");
  write("input.txt", "in\n");
  write("data/deep/b.txt", "b\n");
  write("data/other.txt", "");
  probe("a", "cat input.txt; echo spoilt >input.txt; find data -type f");
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(read("expected/a.txt"), "in\ndata/deep/b.txt\n");
  EXPECT_EQ(read("input.txt"), "in\n");
}

TEST_F(Process, EachCaseIsAProbeOfItsOwn) {
  write("lab.json",
        R"({"probes": {"a": {"args": ["usual"], "cases": {"x": {}, "y": {"args": ["own"], "exit": 1}}}}})");
  probe("a", "echo $1; [ $1 = usual ]");
  ASSERT_EQ(labrun({"bless", "a"}).status, 0);
  EXPECT_EQ(goldens(), (Files{{"a+x.txt", "usual\n"}, {"a+y.txt", "own\n<exit 1>\n"}}));
  EXPECT_EQ(each(results({"check", "a+y"}), "probe"), "a+y");
  write("lab.json", R"({"probes": {"a": {"args": ["usual"], "cases": {"x": {}}}}})");
  EXPECT_THAT(labrun({}), Exits(2, "stale: expected/a+y.txt"));
}

TEST_F(Process, StderrAndStdoutKeepTheirOrder) {
  write("probes/a.py",
        "import sys\nfor i in range(999): print(i, file=sys.stdout if i % 2 else sys.stderr)\n");
  EXPECT_EQ(output("a"), shell("seq 0 998").out);
}

TEST_F(Process, StdinIsAtItsEndAndNoOtherDescriptorIsOpen) {
  probe("a", "cat; [ -e /proc/self/fd/7 ] || echo closed");
  write("expected/a.txt", "closed\n");
  EXPECT_THAT(shell("yes | labrun 7</dev/null"), Exits(0, "1 passed"));
}

TEST_F(Process, AHelperEditedWithinTheSecondIsReadAgain) {
  write("probes/_helper.py", "word = 'old'\n");
  write("probes/a.py", "import _helper; print(_helper.word)\n");
  EXPECT_EQ(output("a"), "old\n");
  EXPECT_FALSE(exists("probes/__pycache__"));
  // The author has run the probe by hand, which left bytecode that Python would take for current.
  ASSERT_EQ(
      shell("cd probes && touch -d @1700000000 _helper.py && python3 a.py && sed -i s/old/new/ _helper.py && "
            "touch -d @1700000000 _helper.py && python3 a.py")
          .out,
      "old\nold\n");
  EXPECT_EQ(output("a"), "new\n");
}

TEST_F(Process, OneThatCannotStartOrKillsItselfIsItsOwnError) {
  probe("a", "kill -TERM $$");
  probe("b", "kill -INT 0");
  write_program("probes/c", "#!/bin/sh\r\necho\r\n");
  probe("d", "");
  EXPECT_EQ(statuses(), "error error error new");
  EXPECT_THAT(labrun({}), AllOf(Exits(1, "SIGTERM"), Exits(1, "CRLF")));
}

TEST_F(Process, SerialAndTheJobLimitKeepProbesApart) {
  for (const std::string id : {"a", "b", "c", "d"}) {
    probe(id, "mkdir ~/busy && sleep 0.02 && rmdir ~/busy");
    write("expected/" + id + ".txt", "");
  }
  EXPECT_EQ(statuses({"-j1"}), "pass pass pass pass");
  write("lab.json", R"({"probes": {"[abd]": {"serial": true}}})");
  EXPECT_EQ(statuses(), "pass pass pass pass");
}

TEST_F(Process, AChildLeftBehindIsKilledAndNoted) {
  for (const char* child : {"sleep 600", "sleep 600 >/dev/null 2>&1", "setsid sleep 600"}) {
    probe_on_lifeline(fmt::format("{} & echo hi", child));
    EXPECT_THAT(labrun({}), Exits(0, "left a process running")) << child;
    EXPECT_TRUE(lifeline.has_ended()) << child;
  }
}

TEST_F(Process, AChildInAGroupOfItsOwnIsKilledBeforeTheNextProbeStarts) {
  ASSERT_EQ(shell("mkfifo ~/started").status, 0);
  probe("a",
        "timeout 600 flock ~/held sh -c 'echo >~/started; sleep 600' >/dev/null 2>&1 & read -r _ <~/started");
  probe("b", "flock -w 20 ~/held true");
  for (const char* golden : {"expected/a.txt", "expected/b.txt"}) write(golden, "");
  EXPECT_EQ(statuses({"-j1"}), "pass pass");
}

TEST_F(Process, AChildThatKeepsPrintingDoesNotKeepTheRunAlive) {
  write("lab.json", R"({"defaults": {"timeout": 3600}})");
  probe_on_lifeline("while echo more; do sleep 0.01; done &");
  EXPECT_THAT(labrun({}), Exits(1, "left a process running"));
  EXPECT_TRUE(lifeline.has_ended());
}

TEST_F(Process, ADaemonDoesNotOutliveLabrun) {
  probe_on_lifeline("setsid -f sh -c 'echo hi; exec sleep 600 >/dev/null 2>&1' 2>&1 | head -1");
  EXPECT_EQ(statuses(), "pass");
  EXPECT_TRUE(lifeline.has_ended());
}

TEST_F(Process, ATimeoutKillsAChildThatIgnoresSigtermAfterItsParentHasGone) {
  write("lab.json", R"({"defaults": {"timeout": 0.5}})");
  probe_on_lifeline("(trap '' TERM; sleep 600) & wait");
  EXPECT_EQ(statuses(), "timeout");
  EXPECT_TRUE(lifeline.has_ended());
}

TEST_F(Process, AThousandTrivialProbesReportNoLeak) {
  for (int i = 0; i < 1000; ++i) {
    write(fmt::format("probes/{}.sh", i), "echo hi | cat\n");
    write(fmt::format("expected/{}.txt", i), "hi\n");
  }
  const auto run = labrun({"-j32"});
  EXPECT_THAT(run, Exits(0, "1000 passed"));
  EXPECT_EQ(occurrences(run.out, "note:"), 0);
}

TEST_F(Process, OnASignalLabrunEndsItsChildrenAndDiesByIt) {
  probe_on_lifeline("setsid sleep 600 & echo ready >&9; sleep 600");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    fs::remove(home() / "lifeline");
    lifeline = Lifeline(home());
    auto running = start_labrun({"bless"});
    ASSERT_EQ(lifeline.next_line(), "ready");
    ::kill(-running.pid(), signal);
    EXPECT_EQ(running.wait().signal, signal);
    EXPECT_TRUE(lifeline.has_ended());
    EXPECT_THAT(temporary_files(), IsEmpty());
    EXPECT_EQ(read("expected/a.txt"), "hi\n");
  }
}

TEST_F(Process, CtrlCTwiceEndsAProbeThatWillNotStop) {
  probe_on_lifeline("trap 'echo asked >&9' TERM; echo ready >&9; while :; do sleep 600 & wait; done");
  auto running = start_labrun({});
  ASSERT_EQ(lifeline.next_line(), "ready");
  ::kill(-running.pid(), SIGINT);
  lifeline.next_line();
  ::kill(-running.pid(), SIGINT);
  EXPECT_EQ(running.wait().signal, SIGINT);
  EXPECT_TRUE(lifeline.ends());
}

TEST_F(Process, CtrlZStopsTheProbeTooAndItsDurationsAreTakenAgain) {
  ASSERT_EQ(shell("mkfifo ~/gate").status, 0);
  probe_on_lifeline(
      "if [ $RUN = 1 ]; then echo $$ >&9; read -r _ <~/gate; echo 'clean-up  9.00 s'; "
      "else echo 'clean-up  0.30 s'; fi");
  write("expected/a.txt", row_taking("0.30"));
  auto running = start_labrun({});
  const std::string probe_pid = lifeline.next_line();
  ::kill(-running.pid(), SIGTSTP);
  int status = 0;
  ::waitpid(running.pid(), &status, WUNTRACED);
  ASSERT_TRUE(WIFSTOPPED(status));
  // Only a parent can wait for a stop, so this looks until it sees one.
  EXPECT_EQ(
      shell("timeout 60 sh -c 'until grep -q stopped /proc/" + probe_pid + "/status; do :; done'").status, 0);
  ::kill(-running.pid(), SIGCONT);
  write(home() / "gate", "\n");
  EXPECT_THAT(running.wait(), Exits(0, "labrun was suspended"));
}

TEST_F(Process, NothingOutlivesASigkillOfLabrun) {
  // More than a pipe holds, so labrun has read from the probe by the time that it says it is ready.
  probe_on_lifeline("trap '' TERM HUP PIPE; sleep 600 & seq 300000; echo ready >&9; sleep 600");
  auto running = start_labrun({});
  ASSERT_EQ(lifeline.next_line(), "ready");
  ::kill(-running.pid(), SIGKILL);
  running.wait();
  EXPECT_TRUE(lifeline.ends());
  EXPECT_EQ(shell("timeout 60 sh -c 'while [ -n \"$(ls $TMPDIR)\" ]; do :; done'").status, 0);
}

}  // namespace
}  // namespace labrun

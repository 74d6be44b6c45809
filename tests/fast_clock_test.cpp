// The fast clock changes how long a check takes, and never its verdict.
#include "support/workbench.hpp"

namespace labrun {
namespace {

// A folder of tests/awkward/probes. Its programs run together, since they mostly sleep.
class AwkwardPrograms : public Workbench, public testing::WithParamInterface<std::string> {
 protected:
  Json check(const std::string& clock) const { return results({"check", GetParam(), "--clock", clock}); }

  template <typename StatusOf>
  void expect_under_both_clocks(const std::string& situation, StatusOf status_of) const {
    for (const std::string clock : {"real", "fast"}) {
      for (const auto& result : check(clock)) {
        const std::string status = status_of(result["probe"]);
        const bool confirmed = clock == "fast" && status == "pass" && GetParam() == "modelled";
        EXPECT_EQ(result["status"], status) << situation << ", on the " << clock << " clock: " << result;
        EXPECT_EQ(result["clock"], confirmed ? "fast" : "real") << situation << ": " << result;
        EXPECT_EQ(result.contains("fallback"), clock == "fast" && !confirmed) << situation << ": " << result;
      }
    }
  }
};

TEST_P(AwkwardPrograms, GetTheSameVerdictUnderBothClocks) {
  const fs::path source = LABRUN_SOURCE_DIR "/tests/awkward";
  for (const char* name : {"lab.json", "build.sh", "probes"}) {
    fs::copy(source / name, root / name, fs::copy_options::recursive);
  }
  // `prepare` would compile the other folder's programs too.
  ASSERT_EQ(shell("find probes/*/ -name '*.cpp' ! -path 'probes/" + GetParam() + "/*' -delete").status, 0);
  ASSERT_THAT(labrun({"bless", GetParam()}), Exits(0, "goldens written"));
  ASSERT_GE(goldens().size(), 20);

  expect_under_both_clocks("a right golden", [](const std::string&) { return "pass"; });
  environment["SLOWER"] = "1";
  expect_under_both_clocks("slower",
                           [](const std::string& id) { return contains(id, "hang_") ? "timeout" : "fail"; });
  EXPECT_THAT(statuses({"check", GetParam(), "--fast"}), Not(HasSubstr("pass"))) << "with the warm start too";
  environment.erase("SLOWER");
  for (const auto& [name, text] : goldens()) write("expected/" + name, text + "more\n");
  expect_under_both_clocks("a wrong golden", [](const std::string&) { return "fail"; });
}

INSTANTIATE_TEST_SUITE_P(Each, AwkwardPrograms, testing::Values("modelled", "refused"));

class FastAttempt : public Workbench {
 protected:
  // `fast` is true in an attempt, where nanosleep is not that of libc. `log` counts the runs that get that
  // far.
  void python(const std::string& script, const std::string& golden) const {
    write("lab.json", R"({"defaults": {"clock": "fast", "timeout": 3600, "pass_env": ["HOME"]}})");
    write("probes/a.py", R"(import ctypes, os, sys, time
fast = ctypes.cast(ctypes.CDLL(None).nanosleep, ctypes.c_void_p).value != ctypes.cast(
    ctypes.CDLL("libc.so.6").nanosleep, ctypes.c_void_p).value
def log():
    with open(os.path.expanduser("~/log"), "a") as file:
        return file.write("x") and file.tell()
)" + script + "\n");
    write("expected/a.txt", golden);
    write(home() / "log", "");
  }
};

TEST_F(FastAttempt, SkipsTheWaitAndConfirmsTheGolden) {
  python("start = time.monotonic(); time.sleep(3000); print(round(time.monotonic() - start, -2), fast)",
         "3000.0 True\n");
  const Json result = results()[0];
  EXPECT_EQ(Json({result["status"], result["clock"], result["real_runs"]}), Json({"pass", "fast", 0}));
  EXPECT_THAT(labrun({"--explain"}), Exits(0, "confirmed on the fast clock"));
}

TEST_F(FastAttempt, ThatIsDiscardedHasNoSideEffectAndGivesItsReason) {
  python("print(log())", "1\n");
  const Json result = results()[0];
  EXPECT_EQ(Json({result["status"], result["clock"], result["real_runs"]}), Json({"pass", "real", 1}));
  EXPECT_EQ(read(home() / "log"), "x");
  EXPECT_THAT(result["fallback"], HasSubstr("writ"));
  EXPECT_THAT(labrun({"a", "--explain"}).out, HasSubstr(result["fallback"]));
}

TEST_F(FastAttempt, NeverHasItsTextShownOrStored) {
  for (const std::string ending : {"", "log()", "sys.exit(fast)"}) {
    python("print('ghost' if fast else 'real')\n" + ending, "old\n");
    for (const Arguments& command : {Arguments{"a", "--explain", "--json", "-"},
                                     {"a", "--raw"},
                                     {"--junit", "-"},
                                     {"matrix", "a"},
                                     {"bless"}}) {
      const auto run = labrun(command);
      EXPECT_THAT(run.out + run.err, Not(HasSubstr("ghost")));
    }
    EXPECT_EQ(read("expected/a.txt"), "real\n");
  }
}

TEST_F(FastAttempt, ThatCrashesOrDiffersInTextNeedsTwoRealRuns) {
  for (const std::string attempt : {"sys.exit(3)", "sys.exit(print('other'))", "os.kill(os.getpid(), 9)"}) {
    python("if fast: " + attempt + "\nlog(); print('right')", "right\n");
    EXPECT_THAT(labrun({}), Exits(0, "run twice without a shortcut"));
    EXPECT_EQ(read(home() / "log"), "xx");
    python("if fast: " + attempt + "\nprint('right' if log() == 1 else 'flaky')", "right\n");
    EXPECT_THAT(labrun({}), Exits(1, "+ flaky"));
  }
}

TEST_F(FastAttempt, ThatDiffersOnlyInDurationsNeedsOneRealRun) {
  python("print('clean-up  0.29 s' if fast else 'clean-up  0.30 s')", row_taking("0.30"));
  const Json result = results()[0];
  EXPECT_EQ(Json({result["status"], result["clock"], result["real_runs"]}), Json({"pass", "real", 1}));
}

TEST_F(FastAttempt, IsNotMadeUnlessAskedFor) {
  python("print(fast)", "False\n");
  EXPECT_FALSE(results({"--clock", "real"})[0].contains("fallback"));
  write("lab.json", "{}");
  EXPECT_FALSE(results()[0].contains("fallback"));
  EXPECT_TRUE(results({"--clock", "fast"})[0].contains("fallback"));
}

TEST_F(FastAttempt, BlessSaysWhenAProbeCannotUseIt) {
  python("print('new')", "old\n");
  EXPECT_THAT(labrun({"bless"}).out, AllOf(HasSubstr("updated"), Not(HasSubstr("cannot use"))));
  for (const char* script : {"os.system('true')", "print(fast)"}) {
    python(script, "old\n");
    EXPECT_THAT(labrun({"bless"}), Exits(0, "cannot use a shortcut: the probe"));
  }
}

}  // namespace
}  // namespace labrun

#include <csignal>

#include "support/lifeline.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

struct Kind {
  std::string name;
  std::string file;
  std::string script;
  std::string golden;
  std::string claim;  // a piece of the script, which is then changed
};

void PrintTo(const Kind& kind, std::ostream* stream) {
  *stream << kind.name;
}

class Settling : public Workbench {
 protected:
  Finished settle() const { return labrun({"bless", "--settle"}); }
  Json entries() const { return Json::parse(read("lab.json"), nullptr, true, true)["probes"]; }

  void expect_settled_for_good() const {
    EXPECT_THAT(labrun({}), Exits(0, "passed"));
    const auto before = snapshot();
    EXPECT_THAT(settle(), Exits(0, "0 goldens written"));
    EXPECT_EQ(snapshot(), before);
  }
};

class SettlingKind : public Settling, public testing::WithParamInterface<Kind> {};

TEST_P(SettlingKind, IsRefusedThenSettledAndItsClaimIsStillCompared) {
  const Kind& kind = GetParam();
  write("probes/" + kind.file, kind.script);
  ASSERT_THAT(labrun({"bless"}), Exits(1, "`labrun bless --settle`"));
  EXPECT_FALSE(exists("lab.json"));
  ASSERT_THAT(settle(), Exits(0, "set in lab.json for \"a\""));
  EXPECT_EQ(read("expected/a.txt"), kind.golden);
  EXPECT_THAT(read("lab.json"), Not(HasSubstr(".*")));
  expect_settled_for_good();
  write("probes/" + kind.file, replace_all(kind.script, kind.claim, kind.claim + "1"));
  EXPECT_EQ(statuses(), "fail");
}

INSTANTIATE_TEST_SUITE_P(
    Each, SettlingKind,
    testing::Values(
        Kind{"TwoUuids", "a.sh", "u() { cat /proc/sys/kernel/random/uuid; }; echo $(u) was accepted by $(u)",
             "<uuid> was accepted by <uuid>\n", "accepted"},
        Kind{"NumberBesideAFixedOne", "a.sh", "echo limit 30 tries; echo reply after $$ tries",
             "limit 30 tries\nreply after <N> tries\n", "30"},
        Kind{"TemporaryName", "a.sh", "echo made $(mktemp) with 3 rows",
             "made <tmpdir>/tmp.<name> with 3 rows\n", "3"},
        Kind{"SetMembers", "a.py", "print('states:', {'new', 'paid', 'sent', 'done', 'held'})",
             "states: {'done', 'held', 'new', 'paid', 'sent'}\n", "paid"},
        Kind{"MovedLines", "a.py",
             "print('z')\nfor s in {'new', 'paid', 'sent', 'done', 'held'}: print(s)\nprint('a')",
             "z\ndone\nheld\nnew\npaid\nsent\na\n", "paid"},
        Kind{"ProgressBar", "a.sh", R"(printf '\r%s of 9\r40 files\n' $$)", "40 files\n", "40"},
        Kind{"GoAddress", "a.sh", R"(printf 'head 0xc00%07x magic 0xdeadbeef\n' $$)",
             "head <addr> magic 0xdeadbeef\n", "beef"},
        Kind{"Today", "a.sh", "echo issued $(date +%F), 3 items", "issued <timestamp>, 3 items\n", "3"},
        Kind{"IdentityHash", "a.sh", "echo java.lang.Object@704d6e83", "java.lang.Object@<hash>\n", "Object"},
        Kind{"NoiseBesideToday", "a.sh", "echo job $$ of 8; echo on $(date +%F) since 1969-07-20",
             "job <N> of 8\non <timestamp> since 1969-07-20\n", "of 8"}));

TEST_F(Settling, KeepsLinesFromThreadsWholeAndLeavesOtherThreadsAlone) {
  // The second thread prints when the first has written its text and not yet its newline.
  write("probes/torn.py", R"(import os, threading
class End(str):
    def __str__(self):
        thread = threading.Thread(target=os.write, args=(1, b"tick\n"))
        thread.start()
        thread.join()
        return "ck"
if os.environ["PYTHONHASHSEED"] == "0":
    print("ti", End(), sep="")
else:
    print("tick\ntick")
)");
  write("probes/calm.py", "import os, threading; print('thread of', os.getpid())");
  ASSERT_THAT(settle(), Exits(0, "2 probes settled"));
  EXPECT_EQ(read("expected/torn.txt"), "tick\ntick\n");
  EXPECT_EQ(entries()["torn"], Json({{"whole_lines", true}}));
  EXPECT_FALSE(entries()["calm"].contains("whole_lines"));
}

TEST_F(Settling, RemovesEveryControlSequenceOnceColoursAreUnwanted) {
  write("lab.json", R"({"defaults": {"masks": {"ansi": true}}})");
  probe_printing("a", "\x1b[?25l\x1b]0;title\x07\x1b[1G\x1b[32mbuilt 3\x1b(B\x1b[m\x1b[?25h\n");
  ASSERT_THAT(settle(), Exits(0, R"("terminal": true)"));
  EXPECT_EQ(read("expected/a.txt"), "built 3\n");
}

TEST_F(Settling, AllowsAFailureOnlyOnTheRuntimesThatHaveIt) {
  declare_shells({"old", "new", "next"});
  probe("a", "echo start; case $WHO in new) echo gone; exit 3;; next) kill -TERM $$;; esac");
  EXPECT_THAT(labrun({"bless"}), Exits(1, R"("a@new": {"exit": 3})"));
  ASSERT_THAT(settle(), Exits(0, "it ends there with: gone"));
  EXPECT_EQ(entries(), Json::parse(R"({"a@new": {"exit": 3}, "a@next": {"exit": "SIGTERM"}})"));
  expect_settled_for_good();
}

TEST_F(Settling, GivesAProbeItsNeighboursEvenIfItWouldGoOnWithoutThem) {
  write("probes/data.csv", "1,2\n");
  write("probes/stops.sh", "cat *.csv");
  write("probes/goes_on.sh", "cat data.csv; echo done");
  write("probes/only_names.sh", "echo see data.csv");
  ASSERT_THAT(settle(), Exits(0, "3 goldens written, 2 probes settled"));
  EXPECT_EQ(entries(), Json::parse(R"({"stops": {"workdir": "folder"}, "goes_on": {"workdir": "folder"}})"));
  EXPECT_EQ(read("expected/goes_on.txt"), "1,2\ndone\n");
  expect_settled_for_good();
}

TEST_F(Settling, WritesNothingForWhatItCannotSettleAndTalliesTheCauses) {
  write("lab.json", R"({"probes": {"chosen": {"masks": {"progress": false}}}})");
  probe("crash", "echo starting; echo 'no such module' >&2; echo '    at main (x:1)'; exit 1");
  probe("flaky", "[ $RUN -lt 3 ]");
  probe("lone", "echo ticket; echo $$; echo granted");
  probe("chosen", R"(printf '%s\rdone\n' $$)");
  probe("date", "date +%F");
  const auto before = snapshot();
  const auto run = settle();
  EXPECT_THAT(run, Exits(1,
                         "1 probe failing on every runtime:\n    crash: no such module\n"
                         "3 probes with output that varies: chosen, flaky, lone\n"
                         "1 probe with output that will not last: date\n"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Settling, RunsThatAgreeByLuckProveNothing) {
  probe("a", "if [ $RUN -le 5 ]; then echo try $RUN; echo $RUN | tr 1-5 v-z; else echo try 0; echo v; fi");
  const auto before = snapshot();
  EXPECT_THAT(labrun({"bless", "--settle", "-j1"}), Exits(1, "1 probe with output that varies"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Settling, AMaskThatIsSwitchedOffKeepsTheText) {
  write("lab.json", R"({"defaults": {"masks": {"identity": false}}})");
  probe("a", "echo Object@704d6e83");
  ASSERT_THAT(settle(), Exits(0, "1 golden written in"));
  EXPECT_EQ(read("expected/a.txt"), "Object@704d6e83\n");
}

TEST_F(Settling, KeepsInheritedRulesAndNamesAnyProbeAlone) {
  write("lab.json", R"({"defaults": {"replace": [{"match": "host", "with": "HOST"}], "cases": {"x": {}}}})");
  write("probes/[a] \"б\"*.sh", "echo host; echo try $$");
  write("probes/a \"б\".sh", "echo try 1");
  ASSERT_THAT(settle(), Exits(0, "1 probe settled"));
  EXPECT_EQ(goldens(), (Files{{"[a] \"б\"*+x.txt", "HOST\ntry <N>\n"}, {"a \"б\"+x.txt", "try 1\n"}}));
  expect_settled_for_good();
}

TEST_F(Settling, SetsNothingForARuntimeThatDidNotRun) {
  declare_shells({"one", "two"});
  probe("a", "echo try $$");
  ASSERT_THAT(labrun({"bless", "--settle", "--runtime", "two"}), Exits(0, "1 probe settled"));
  EXPECT_EQ(entries().size(), 1);
  EXPECT_TRUE(entries().contains("a@two"));
}

TEST_F(Settling, OnlyAddsToLabJsonHoweverItIsLaidOut) {
  probe("a", "echo Lock@704d6e83");
  const std::string mask = R"("masks": {"identity": true})";
  const std::vector<std::pair<std::string, std::string>> layouts = {
      {"{}", "{\n  \"probes\": {\n    \"a\": {" + mask + "}\n  }\n}"},
      {"// top }\n{\n\t\"records\": []  // why, }\n}\n",
       "// top }\n{\n\t\"records\": [],  // why, }\n\t\"probes\": {\n\t\t\"a\": {" + mask + "}\n\t}\n}\n"},
      {"{\n  \"probes\": {\n    /* ещё */\n\n    \"*\": {}\n  }\n}\n",
       "{\n  \"probes\": {\n    /* ещё */\n\n    \"*\": {},\n    \"a\": {" + mask + "}\n  }\n}\n"},
      {R"({"probes": {"a": {"masks": {"pid": true /* ] */}}}})",
       R"({"probes": {"a": {"masks": {"pid": true, "identity": true /* ] */}}}})"},
  };
  for (const auto& [before, after] : layouts) {
    for (const bool from_windows : {false, true}) {
      const auto saved = [&](const std::string& text) {
        return from_windows ? "\xef\xbb\xbf" + replace_all(text + "\n", "\n", "\r\n") : text;
      };
      write("lab.json", saved(before));
      fs::remove_all(root / "expected");
      ASSERT_THAT(settle(), Exits(0, "1 probe settled")) << before;
      EXPECT_EQ(read("lab.json"), saved(after));
    }
  }
}

TEST_F(Settling, AnInterruptionKeepsWhatWasProvedAndNothingElse) {
  const Lifeline lifeline(home());
  probe("a", "echo Lock@704d6e83");
  probe("b",
        fmt::format("echo Door@704d6e83; [ $RUN -lt 10 ] || {{ {}echo >&9; sleep 600; }}", Lifeline::hold));
  auto running = start_labrun({"bless", "--settle", "-j1"});
  lifeline.next_line();
  ::kill(running.pid(), SIGINT);
  EXPECT_EQ(running.wait().signal, SIGINT);
  EXPECT_EQ(entries(), Json::parse(R"({"a": {"masks": {"identity": true}}})"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", "Lock@<hash>\n"}}));
}

TEST_F(Settling, ADeclinedReviewWritesNoSetting) {
  probe("a", "echo try $$");
  const auto before = snapshot();
  EXPECT_THAT(labrun({"bless", "--settle", "--review"}, "n\n"), Exits(1, "replace"));
  EXPECT_EQ(snapshot(), before);
  EXPECT_THAT(labrun({"bless", "--settle", "--review"}, "y\n"), Exits(0, "1 probe settled"));
  expect_settled_for_good();
}

}  // namespace
}  // namespace labrun

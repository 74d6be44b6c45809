// Verdicts, exit statuses, and what `run` and `check` print.
#include <csignal>
#include "support/workbench.hpp"

namespace labrun {
namespace {

using namespace std::string_literals;
using Check = Workbench;

TEST_F(Check, WrongGoldenFailsWithADiffAndChangesNoFile) {
  probe("a", "echo '== 1. Clean-up'; echo 'takes   0.30 s'");
  write("expected/a.txt", "== 1. Clean-up\ntakes   0.15 s\n");
  const auto before = snapshot();
  const auto run = labrun({});
  EXPECT_THAT(run, Exits(1, "expected/a.txt, in \"== 1. Clean-up\""));
  EXPECT_THAT(run.out, HasSubstr("- takes   0.15 s\n    + takes   0.30 s\n"));
  EXPECT_THAT(run.out, HasSubstr("accept: labrun bless a\n"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Check, EachKindOfResultHasItsExitStatus) {
  write("lab.json", R"({"probes": {"timeout": {"timeout": 0.05}}})");
  for (const auto& [status, script] : Files{{"pass", "echo a"},
                                            {"fail", "echo b"},
                                            {"error", "echo a; exit 3"},
                                            {"timeout", "echo a; sleep 600"}}) {
    probe(status, script);
    write("expected/" + status + ".txt", "a\n");
  }
  probe("new", "echo a");
  for (const auto& result : results()) {
    EXPECT_EQ(result["status"], result["probe"]);
    for (const char* command : {"check", "run"}) {
      EXPECT_EQ(labrun({command, result["probe"]}).status, result["probe"] == "pass" ? 0 : 1) << result;
    }
  }
  EXPECT_THAT(labrun({}), Exits(1, "1 passed, 1 failed, 1 new, 1 in error, 1 timed out"));
}

TEST_F(Check, NothingToRunIsNoPass) {
  EXPECT_THAT(labrun({}), Exits(2, "there is no lab here"));
  fs::create_directory(root / "probes");
  EXPECT_THAT(labrun({}), Exits(2, "there are no probes"));
  write("probes/a.py", "");
  write("expected/a.txt", "");
  EXPECT_THAT(labrun({"check", "zzz"}), Exits(2, "no probe matches \"zzz\""));
  write("lab.json", R"({"defaults": {"since": "3.99.1"}})");
  EXPECT_THAT(labrun({}), AllOf(Exits(2, "nothing ran"), Exits(2, "needs Python 3.99.1")));
  EXPECT_EQ(statuses(), "skip");
}

TEST_F(Check, AShellScriptSavedByWindowsIsNamedAsTheCause) {
  write("expected/a.txt", "hello\n");
  for (const char* script : {"echo hello\r\n", "\ufeffecho hello\n"}) {
    write("probes/a.sh", script);
    EXPECT_THAT(labrun({}), Exits(1, "saved with CRLF or a BOM"));
  }
  write("probes/a.sh", "echo goodbye\n");
  EXPECT_THAT(labrun({}).out, Not(HasSubstr("CRLF")));
}

TEST_F(Check, MisuseNamesTheMistake) {
  probe("a", "");
  EXPECT_THAT(labrun({"check", "--fail-fats"}), Exits(2, "did you mean \"--fail-fast\"?"));
  EXPECT_THAT(labrun({"chekc"}), Exits(2, "did you mean \"check\"?"));
  EXPECT_THAT(labrun({"--clock", "quick"}), Exits(2, "--clock"));
  EXPECT_THAT(labrun({"-j", "0"}), Exits(2, "whole number"));
  EXPECT_THAT(labrun({"--runtime", "ssh"}), Exits(2, "unknown runtime \"ssh\""));
  EXPECT_THAT(labrun({"--lab", "nowhere"}), Exits(2, "nowhere"));
  EXPECT_THAT(labrun({"--json", "-", "--junit", "-"}), Exits(2, "cannot both"));
  EXPECT_THAT(labrun({"check", "--json=", "probes/a.sh"}), Exits(2, "--json needs a value"));
  EXPECT_EQ(runs_of("a"), 0);
}

TEST_F(Check, MissingEmptyAndUnreadableGoldensAreThreeThings) {
  for (const char* id : {"a", "b", "c", "d"}) probe(id, "");
  write("expected/b.txt", "");
  fs::create_directory(root / "expected/c.txt");
  fs::create_symlink("gone", root / "expected/d.txt");
  EXPECT_EQ(statuses(), "new pass error error");
}

TEST_F(Check, APlaceholderIsNoWildcard) {
  for (const std::string placeholder : {"<...>", "<N>", "<addr>", ".*"}) {
    probe_printing("a", "x\n");
    write("expected/a.txt", placeholder + "\n");
    EXPECT_EQ(statuses(), "fail") << placeholder;
  }
}

TEST_F(Check, InvisibleDifferencesFailAndAreDrawn) {
  write("expected/a.txt", "a\n");
  for (const auto& [bytes, drawn] : Files{{"a", "+ <no newline>"},
                                          {"a\n\n", "+ <blank line>"},
                                          {"a \n", "+ a·"},
                                          {"a\t\n", "+ a→"},
                                          {"a\r\n", "+ a<0x0d>"},
                                          {"a\u200b\n", "+ a<U+200B>"},
                                          {"\ufeffa\n", "+ <0xef><0xbb><0xbf>a"}}) {
    probe_printing("a", bytes);
    EXPECT_THAT(labrun({}), Exits(1, drawn));
  }
}

TEST_F(Check, GoldensReadTheSameHoweverTheyAreSaved) {
  probe_printing("a", "отмена\n\nb\n");
  for (const char* saved : {"отмена\r\n\r\nb\r\n", "\ufeffотмена\n\nb\n", "отмена\n\nb", "отмена\n\nb\n\n\n",
                            "\ufeffотмена\r\n\nb\r\n\r\n"}) {
    write("expected/a.txt", saved);
    EXPECT_EQ(statuses(), "pass") << saved;
  }
  write("expected/a.txt",
        "\xff\xfe"
        "a\0\n\0"s);
  EXPECT_THAT(labrun({}), Exits(1, "expected/a.txt is saved as UTF-16"));
  write("expected/a.txt", "\xee\xf2\xec\xe5\xed\xe0\n\nb\n");
  EXPECT_THAT(labrun({}), Exits(1, "is not UTF-8"));
}

TEST_F(Check, AnOverrideTakesThePlaceOfTheSharedGolden) {
  declare_shells({"one", "two", "three"});
  probe("a", "echo same");
  write("expected/a.txt", "same\n");
  write("expected/a@two.txt", "other\n");
  EXPECT_EQ(statuses(), "pass fail pass");
  EXPECT_THAT(labrun({}), Exits(1, "labrun run a --runtime two\n"));
  EXPECT_EQ(each(results({"--runtime", "three", "--runtime", "one"}), "runtime"), "one three");
}

TEST_F(Check, AnAllowedExitStatusIsPartOfTheOutput) {
  write("lab.json", R"({"defaults": {"exit": [0, 3]}})");
  for (const std::string status : {"0", "3", "4"}) {
    probe(status, "echo a; exit " + status);
    write("expected/" + status + ".txt", "a\n<exit 3>\n");
  }
  probe("imitation", "echo a; echo '<exit 3>'");
  write("expected/imitation.txt", "a\n<exit 3>\n");
  EXPECT_EQ(statuses(), "fail pass error fail");
}

TEST_F(Check, AProbeThatFailsOnlyTheFirstTimeFails) {
  probe("a", "[ $RUN = 1 ] && echo wrong || echo right");
  probe("b", "echo right; [ $RUN != 1 ]");
  for (const char* golden : {"expected/a.txt", "expected/b.txt"}) write(golden, "right\n");
  EXPECT_EQ(statuses(), "fail error");
  EXPECT_EQ(statuses(), "pass pass");
  EXPECT_EQ(statuses(), "pass pass");
  EXPECT_EQ(runs_of("a"), 3) << "no result is cached";
}

TEST_F(Check, ResultsComeInPlanOrderWhicheverEndsFirst) {
  ASSERT_EQ(shell("mkfifo ~/gate").status, 0);
  probe("a", "cat ~/gate");
  probe("b", "echo >~/gate");
  EXPECT_THAT(labrun({"-j2"}).out, ContainsRegex("NEW[^\n]* a  sh.*NEW[^\n]* b  sh"));
}

TEST_F(Check, RunPrintsTheOutputAndThenEachVerdict) {
  declare_shells({"one", "two"});
  probe("a", "echo Task-7");
  write("expected/a.txt", "Task-<n>\n");
  const auto run = labrun({"a"});
  EXPECT_THAT(run, Exits(0, "2 passed"));
  EXPECT_THAT(run.out, ContainsRegex("^Task-<n>\n\n +PASS[^\n]*one\n +PASS[^\n]*two\n"));
  EXPECT_THAT(labrun({"run", "a", "--raw"}).out, StartsWith("Task-7\n"));
  EXPECT_THAT(labrun({"a", "--explain"}).out, ContainsRegex("line 1, task:\n +Task-7\n +→ Task-<n>"));
}

TEST_F(Check, FailedRunsOnlyWhatFailedLastTime) {
  for (const std::string id : {"a", "b", "c"}) {
    probe(id, "echo " + id);
    write("expected/" + id + ".txt", "a\n");
  }
  EXPECT_EQ(statuses({"--failed"}), "pass fail fail") << "with no record, nothing is known to pass";
  write("expected/b.txt", "b\n");
  EXPECT_EQ(statuses({"check", "a"}), "pass");
  EXPECT_EQ(each(results({"--failed"}), "probe"), "b c");
  EXPECT_EQ(each(results({"--failed"}), "probe"), "c");
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_THAT(labrun({"--failed"}), Exits(0, "nothing failed"));
}

TEST_F(Check, FailFastEndsWhatRunsAndStartsNoMore) {
  write("lab.json", R"({"defaults": {"timeout": 3600}, "probes": {"c": {"serial": true}}})");
  probe("a", "exit 1");
  probe("b", "sleep 3600");
  probe("c", "");
  EXPECT_THAT(labrun({"--fail-fast"}), Exits(1, "stopped at the first failure, with 2 runs to go"));
  EXPECT_EQ(runs_of("c"), 0);
  probe("b", "");
  EXPECT_EQ(each(results({"--failed"}), "probe"), "a b c") << "what was left out has not passed";
}

TEST_F(Check, FailedKnowsWhatAKilledCheckSawOrDidNotReach) {
  probe("a", "echo one");
  probe("b", "[ $RUN != 2 ] || kill -KILL $PPID");
  write("expected/a.txt", "one\n");
  write("expected/b.txt", "");
  ASSERT_EQ(statuses(), "pass pass");
  probe("a", "echo broken");
  ASSERT_EQ(labrun({"-j1"}).signal, SIGKILL);
  EXPECT_EQ(statuses({"--failed"}), "fail pass");
}

TEST_F(Check, FailedKnowsWhatChecksThatRanAtOnceSaw) {
  for (int i = 0; i < 12; ++i) {
    write(fmt::format("probes/{}.sh", i), "echo good\n");
    write(fmt::format("expected/{}.txt", i), "good\n");
  }
  shell("labrun; sed -i s/good/bad/ probes/[0-7].sh; ls probes/* | xargs -P12 -n1 labrun check");
  EXPECT_EQ(each(results({"--failed"}), "probe"), "0 1 2 3 4 5 6 7");
}

TEST_F(Check, WhatWasLeftOutIsNoPass) {
  probe("a", "");
  write("expected/a.txt", "");
  declare_shells({"one", "absent"});
  EXPECT_THAT(labrun({}), Exits(2, "a runtime is missing"));
  EXPECT_THAT(labrun({"--allow-missing"}), Exits(0, "not checked: absent"));
  EXPECT_THAT(labrun({"run", "a"}), Exits(0, "not checked: absent"));

  declare_shells({"one"});
  write("expected/unfetched/b.txt", "");
  EXPECT_THAT(labrun({}), Exits(2, "nothing checks 1 stale golden"));
  EXPECT_EQ(labrun({"check", "a"}).status, 0);
  write("expected/desktop.ini", "");
  EXPECT_THAT(labrun({}), Exits(2, "delete it yourself")) << "a stray file hides nothing";
  declare_shells({"one"}, R"("exclude": ["expected/unfetched/*"])");
  EXPECT_EQ(labrun({}).status, 0);
  fs::remove_all(root / "expected/unfetched");

  write("lab.json", R"({"runtimes": {"one": {"command": ["sh", "{file}"], "files": ["*.sh"]},
                                     "idle": {"command": ["sh", "{file}"], "files": ["*.bash"]}}})");
  EXPECT_THAT(labrun({}), Exits(2, "this runtime takes no probe"));
}

TEST_F(Check, ALostProbeIsNoticedWhereGoldensLieBesideProbes) {
  write("lab.json", R"({"expected_dir": "probes", "expected_name": "{id}.out"})");
  probe("a", "");
  for (const char* golden : {"probes/a.out", "probes/b.out"}) write(golden, "");
  EXPECT_THAT(labrun({}), Exits(2, "stale: probes/b.out"));
}

TEST_F(Check, ACrashThatQuotesTheReasonToSkipIsNoSkip) {
  write("lab.json", R"({"defaults": {"skip_when": "SKIP"}})");
  write("probes/a.py", "if 1 / 0: print('SKIP')\n");
  write("probes/b.py", "raise SystemExit('SKIP')\n");
  EXPECT_EQ(statuses(), "error skip");
}

TEST_F(Check, CaptureTakesAFolderWhole) {
  write("lab.json", R"({"defaults": {"capture": ["out"]}})");
  probe("a", "mkdir -p out/deep; echo x >out/deep/x; echo y >other");
  EXPECT_EQ(results({"run", "a"})[0]["output"], "<file out/deep/x>\nx\n");
}

TEST_F(Check, AVersionLimitOnARuntimeWithNoVersionIsRefused) {
  probe("a", "");
  write("lab.json", R"({"probes": {"a": {"since": "3.99"}}})");
  EXPECT_THAT(labrun({}), Exits(2, "since"));
  EXPECT_EQ(runs_of("a"), 0);
}

TEST_F(Check, TheRerunHintKeepsTheFlagsThatMatter) {
  probe("a", "");
  EXPECT_THAT(labrun({"--clock", "real"}), Exits(1, "labrun run a --clock real\n"));
}

TEST_F(Check, ShardsTogetherRunEachJobOnce) {
  declare_shells({"one", "two"});
  Arguments jobs;
  for (const std::string id : {"a", "b", "c", "d", "e"}) {
    probe(id, "echo " + id + "@$WHO >>~/jobs");
    write("expected/" + id + ".txt", "");
    jobs.insert(jobs.end(), {id + "@one", id + "@two"});
  }
  for (const int shards : {1, 3, 11}) {
    write(home() / "jobs", "");
    for (int i = 1; i <= shards; ++i)
      EXPECT_EQ(labrun({"--shard", fmt::format("{}/{}", i, shards)}).status, 0);
    const std::string ran = read(home() / "jobs");
    EXPECT_THAT(split_lines(ran), testing::UnorderedElementsAreArray(jobs));
  }
  for (const char* bad : {"0/2", "3/2", "1", "1/0", "a/b"}) {
    EXPECT_THAT(labrun({"--shard", bad}), Exits(2, "write I/N"));
  }
}

TEST_F(Check, ThePrintedCommandsWorkForAnyName) {
  for (const std::string id : {"it's a $b", "-x", "list", "a*", "ab"}) probe(id, "echo a");
  for (const std::string id : {"it's a $b", "-x", "list", "a*"}) {
    const std::string out = labrun({"check", "probes/" + id + ".sh"}).out;
    const auto command = [&](const std::string& label) {
      std::string_view rest = std::string_view(out).substr(out.find(label) + label.size());
      return std::string(take_until(rest, '\n'));
    };
    EXPECT_THAT(shell(command("accept:")), Exits(0, "1 golden written")) << out;
    EXPECT_THAT(shell(command("rerun:")), Exits(0, "1 passed")) << out;
  }
}

TEST_F(Check, ADiffOfHugeTextsIsShort) {
  probe("a", "seq 200000 | sed s/^/new/");
  ASSERT_EQ(shell("mkdir expected; seq 200000 | sed s/^/old/ >expected/a.txt").status, 0);
  const auto run = labrun({});
  EXPECT_THAT(run, AllOf(Exits(1, "- old1\n"), Exits(1, "+ new1\n"), Exits(1, "not shown")));
  EXPECT_LT(run.out.size(), 10'000);
}

}  // namespace
}  // namespace labrun

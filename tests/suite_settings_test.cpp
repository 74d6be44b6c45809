// The settings that a suite which was not written for labrun needs.
#include "support/workbench.hpp"

namespace labrun {
namespace {

class SuiteSettings : public Workbench {
 protected:
  void set(const std::string& settings) const { write("lab.json", R"({"defaults": {)" + settings + "}}"); }

  std::string blessed(const std::string& settings) const {
    set(settings);
    fs::remove_all(root / "expected");
    EXPECT_THAT(labrun({"bless"}), Exits(0, "1 golden written"));
    EXPECT_EQ(statuses(), "pass");
    return read("expected/a.txt");
  }

  std::string junit() const { return labrun({"check", "--junit", "-"}).out; }
};

TEST_F(SuiteSettings, AnEntryForARuntimeHoldsOnlyThere) {
  declare_shells({"v1", "v2", "w"}, R"("probes": {"io/*@v*": {"args": ["v"]}, "io/a@v2": {"exit": 1}})");
  probe("io/a", "echo \"got $1\"; [ $WHO != v2 ]");
  ASSERT_THAT(labrun({"bless"}), Exits(0, "3 goldens written"));
  EXPECT_EQ(goldens(),
            (Files{{"io/a.txt", "got v\n"}, {"io/a@v2.txt", "got v\n<exit 1>\n"}, {"io/a@w.txt", "got \n"}}));
}

TEST_F(SuiteSettings, StdinIsAFileOfTheLabAndStaysAsItWas) {
  write("in put/a", "b\r\nа\n");
  probe("a", "cat; echo changed >&0 2>&- || true");
  set(R"("stdin": "in put/a", "streams": "stdout")");
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(read("expected/a.txt"), "b<0x0d>\nа\n");
  EXPECT_EQ(read("in put/a"), "b\r\nа\n");
}

TEST_F(SuiteSettings, StreamsAreMergedDroppedOrSetApart) {
  probe("a", "echo '<stderr>'; echo two >&2; printf three");
  EXPECT_EQ(blessed(""), "<stderr>\ntwo\nthree\n<no newline>\n");
  EXPECT_EQ(blessed(R"("streams": "stdout")"), "<stderr>\nthree\n<no newline>\n");
  EXPECT_EQ(blessed(R"("streams": "separate")"), "<0x3c>stderr>\nthree\n<no newline>\n<stderr>\ntwo\n");
  set(R"("streams": "stdout")");
  probe("a", "echo the cause >&2; exit 1");
  EXPECT_THAT(labrun({}), Exits(1, "the cause"));
}

TEST_F(SuiteSettings, CapturedFilesFollowTheOutputInNameOrder) {
  probe("a",
        "echo '<file x>'; mkdir d; echo 2 >d/b.csv; pwd >a.csv; echo no >c.log; ln -s /etc/passwd l.csv");
  EXPECT_THAT(blessed(R"("capture": ["**.csv"])"),
              testing::MatchesRegex("<0x3c>file x>\n<file a.csv>\n<tmp>\n<file d/b.csv>\n2\n"));
  probe("a", "echo '<file x>'; pwd >a.csv");
  EXPECT_EQ(statuses(), "fail");
}

TEST_F(SuiteSettings, WorkdirIsAThrowawayCopyOfTheProbesFolder) {
  write("probes/data/n", "1\n");
  probe("a", "cat data/n; echo 2 >data/n; ls");
  EXPECT_EQ(blessed(R"("workdir": "folder")"), "1\na.sh\ndata\n");
  EXPECT_EQ(read("probes/data/n"), "1\n");
}

TEST_F(SuiteSettings, ASignalCanBeExpectedAndNoOtherEndWillDo) {
  probe("a", "ulimit -c 0; echo tripped; kill -ABRT $$");
  EXPECT_THAT(labrun({"bless"}), Exits(1, R"("exit": "SIGABRT")"));
  EXPECT_EQ(blessed(R"("exit": "SIGABRT")"), "tripped\n<signal SIGABRT>\n");
  for (const std::string end : {"kill -TERM $$", "exit 134", "echo '<signal SIGABRT>'"}) {
    probe("a", "echo tripped; " + end);
    EXPECT_EQ(statuses(), "error") << end;
  }
}

TEST_F(SuiteSettings, UntilIsTheFirstVersionThatIsSkipped) {
  write("probes/a.py", "print(1)");
  write("expected/a.txt", "1\n");
  for (const auto& [until, status] : {std::pair{"3.0", "skip"}, {"3.99", "pass"}}) {
    set(fmt::format(R"("until": "{}")", until));
    EXPECT_EQ(statuses(), status);
  }
}

TEST_F(SuiteSettings, ASkipGivesItsReasonEverywhereAndRunsNothing) {
  declare_shells({"one", "two"}, R"("probes": {"a@two": {"skip": "needs <a> GPU"}})");
  probe("a", "echo $WHO");
  write("expected/a.txt", "one\n");
  EXPECT_THAT(labrun({}), Exits(0, "needs <a> GPU"));
  EXPECT_EQ(runs_of("a"), 1);
  EXPECT_EQ(results()[1]["message"], "needs <a> GPU");
  EXPECT_THAT(junit(), HasSubstr(R"(<skipped type="skip" message="needs &lt;a> GPU")"));
  EXPECT_THAT(labrun({"list"}), Exits(0, "one two (skip)"));
  EXPECT_EQ(labrun({"list", "--json", "-"}).json()["probes"][0]["skip"], Json({{"two", "needs <a> GPU"}}));
}

TEST_F(SuiteSettings, SkipWhenLooksAtTheOutputWhateverTheExit) {
  set(R"("skip_when": "^SKIP", "streams": "stdout")");
  probe("a", "echo SKIP: no tty >&2; exit 77");
  probe("b", "echo no SKIP");
  ASSERT_THAT(labrun({"bless"}), Exits(0, "1 golden written"));
  EXPECT_EQ(statuses(), "skip pass");
  EXPECT_THAT(junit(), HasSubstr("SKIP: no tty"));
}

TEST_F(SuiteSettings, XfailIsNoFailureUntilTheProbeIsRight) {
  set(R"("xfail": "bug 12", "exit": [0, 1])");
  write("expected/a.txt", "right\n");
  for (const char* script : {"echo wrong", "exit 1"}) {
    probe("a", script);
    EXPECT_THAT(labrun({}), Exits(0, "bug 12"));
    EXPECT_THAT(labrun({"bless", "--settle"}), Exits(0, "0 goldens written"));
    EXPECT_EQ(statuses(), "xfail");
  }
  EXPECT_THAT(junit(), HasSubstr(R"(<skipped type="xfail" message="bug 12")"));
  EXPECT_THAT(labrun({"list"}), Exits(0, "(xfail)"));
  EXPECT_EQ(labrun({"list", "--json", "-"}).json()["probes"][0]["xfail"], Json({{"sh", "bug 12"}}));
  probe("a", "echo right");
  EXPECT_THAT(labrun({}), Exits(1, "xfail says that it will not: bug 12"));
  EXPECT_EQ(labrun({"bless"}).status, 1);
  EXPECT_EQ(read("expected/a.txt"), "right\n");
}

TEST_F(SuiteSettings, NumberedAddressesCompareIdentity) {
  const std::string settings = R"("masks": {"address": "numbered", "pointer": true})";
  probe("a", "echo '<A at 0x7f3a9c001230> 0xc000012a08 <A at 0x7f3a9c001230>'");
  EXPECT_EQ(blessed(settings), "<A at <addr>> <addr2> <A at <addr>>\n");
  probe("a", "echo '<A at 0x7f3a9c001230> 0xc000012a08 <A at 0x7f3a9c004560>'");
  EXPECT_EQ(statuses(), "fail");
}

TEST_F(SuiteSettings, GoldensCanHaveAnotherSuitesNames) {
  probe("a.b", "echo $WHO");
  for (const auto& [name, stem, suffix] :
       {std::array<std::string, 3>{"{file}.exp", "a.b.sh", ".exp"}, {"{id}.out", "a.b", ".out"}}) {
    fs::remove_all(root / "expected");
    declare_shells({"one", "two"}, R"("expected_name": ")" + name + "\"");
    write(fmt::format("expected/gone{}{}", stem, suffix), "old\n");
    ASSERT_THAT(labrun({"bless", "--prune"}), Exits(0, "2 goldens written, 1 removed"));
    EXPECT_EQ(goldens(), (Files{{stem + suffix, "one\n"}, {fmt::format("{}@two{}", stem, suffix), "two\n"}}));
    EXPECT_EQ(each(results(), "golden"), fmt::format("expected/{0}{1} expected/{0}@two{1}", stem, suffix));
  }
}

TEST_F(SuiteSettings, ABadValueIsRefusedWithItsPlace) {
  probe("a", "");
  const Files entries = {
      {R"("a@zsh": {})", "unknown runtime"},
      {R"("b@sh": {})", "matches no probe"},
      {R"("a@sh": {"cases": {}})", "cannot be set for one runtime"},
      {R"("a": {"stdin": "none"})", "the lab has no"},
      {R"("a": {"stdin": "probes"})", "not a folder"},
      {R"("a": {"stdin": "../x"})", "inside the lab"},
      {R"("a": {"streams": "seperate"})", "separate"},
      {R"("a": {"capture": ["/x"]})", "inside the lab"},
      {R"("a": {"capture": "x"})", "list"},
      {R"("a": {"workdir": "."})", "folder"},
      {R"("a": {"exit": "ABRT"})", "SIGABRT"},
      {R"("a": {"until": "soon"})", "not a version"},
      {R"("a": {"since": "3.12", "until": "3.12"})", "never runs"},
      {R"("a": {"skip": ""})", "reason"},
      {R"("a": {"xfail": true})", "string"},
      {R"("a": {"skip_when": "("})", "missing )"},
      {R"("a": {"sets": ["seen"]})", "bracket"},
      {R"("a": {"whole_lines": 1})", "true"},
      {R"("a": {"masks": {"address": "numbers"}})", "numbered"},
      {R"("a": {"masks": {"pid": "numbered"}})", "true"},
  };
  for (const auto& [entry, cause] : entries) {
    write("lab.json", "{\"probes\": {\n" + entry + "}}");
    EXPECT_THAT(labrun({"bless", "--settle"}), AllOf(Exits(2, "lab.json:2"), Exits(2, cause))) << entry;
  }
  for (const std::string name : {"{id}", "a.txt", "{id}/../x.out"}) {
    write("lab.json", R"({"expected_name": ")" + name + "\"}");
    EXPECT_THAT(labrun({}), Exits(2, "lab.json:1")) << name;
  }
  EXPECT_EQ(runs_of("a"), 0);
}

TEST_F(SuiteSettings, QuietPrintsFailuresAndTotals) {
  for (const std::string id : {"good", "bad"}) {
    probe(id, "echo " + id);
    write("expected/" + id + ".txt", "good\n");
  }
  EXPECT_THAT(labrun({"check", "--quiet"}),
              AllOf(Exits(1, "+ bad"), Exits(1, "1 passed, 1 failed"), Not(Exits(1, "PASS"))));
  EXPECT_THAT(labrun({"check", "-q", "good"}).out, testing::MatchesRegex("1 passed in [0-9.]+s\n"));
}

TEST_F(SuiteSettings, TheShownCommandRepeatsTheAttemptAndHoldsNoSecret) {
  environment["API_TOKEN"] = "s3cr3t-value";
  write("in", "fed\n");
  write("data/n", "copied\n");
  write("probes/it's $(x).sh", R"sh(cat - data/n; echo "$1" "$GREETING" ${#API_TOKEN} "$(ls ~)")sh");
  set(R"("stdin": "in", "copy": ["data"], "args": ["a 'b'"], "env": {"GREETING": "$hi"}, "pass_env": ["API_TOKEN"])");
  const std::string out = labrun({"run", "it", "--show-command"}).out;
  EXPECT_THAT(out, Not(HasSubstr("s3cr3t")));
  std::string_view line = std::string_view(out).substr(out.find("(t=$("));
  EXPECT_EQ(shell(std::string(take_until(line, '\n'))).out, "fed\ncopied\na 'b' $hi 12 \n");
}

TEST_F(SuiteSettings, TheNewWordsAreCompleted) {
  probe("alpha", "");
  const Files lines = {{"labrun wat", "watch"},          {"labrun watch al", "alpha"},
                       {"labrun watch --fa", "--fast"},  {"labrun bless --se", "--settle"},
                       {"labrun check --qu", "--quiet"}, {"labrun run --sh", "--show-command"}};
  for (const auto& [line, word] : lines)
    EXPECT_THAT(labrun({"__complete", "fish", line}).out, HasSubstr("\n" + word));
}

TEST_F(SuiteSettings, AGoldenOutlivesAMoveOfTheLabAndOfHome) {
  root /= "my lab";
  const std::string glob = "**" + root.string();
  write("probes/a.py", fmt::format("import pathlib\nprint(pathlib.Path(__file__).as_uri())\n"
                                   "print(pathlib.Path.home() / 'rc')\nprint('{}')",
                                   glob));
  EXPECT_EQ(blessed(""), "file://<lab>/probes/a.py\n<home>/rc\n" + glob + "\n");
  fs::rename(root, outside.path() / "elsewhere");
  root = environment["HOME"] = outside.path() / "elsewhere";
  EXPECT_EQ(statuses(), "pass");
}

TEST_F(SuiteSettings, ASummaryIsNotALicenceHeader) {
  write("probes/a.py",
        "#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n# Copyright 2020 The Authors.\n"
        "# All rights reserved.\n\"\"\"Halves round to even.\"\"\"\nprint(round(2.5))\n");
  write("records/all.md", "<!-- labrun index -->\n<!-- /labrun -->\n");
  ASSERT_EQ(shell("labrun bless && labrun record").status, 0);
  EXPECT_THAT(read("records/all.md"), AllOf(HasSubstr("Halves round to even"), Not(HasSubstr("Copyright"))));
}

}  // namespace
}  // namespace labrun

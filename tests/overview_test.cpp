// Which runtimes agree: in the overview, and wherever they share an override.
#include "base/unicode.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class OverviewCommand : public Workbench {
 protected:
  void SetUp() override {
    declare_shells({"x", "y", "z"});
    probe("back", "[ $WHO = y ] && echo new || echo old");
    probe("each", "echo $WHO");
    probe("same", "echo one");
  }

  Json overview() const { return labrun({"matrix", "--format", "json"}).json(); }
};

TEST_F(OverviewCommand, HasALineForEachProbeThatDiffersAndCountsTheRest) {
  EXPECT_THAT(labrun({"matrix"}), Exits(0,
                                        "      x  y  z\n"
                                        "back  A  B  A\n"
                                        "each  A  B  C\n\n"
                                        "2 probes differ, 1 is the same on every runtime\n"));
  EXPECT_EQ(runs_of("each"), 3);
  EXPECT_THAT(goldens(), IsEmpty());
}

TEST_F(OverviewCommand, JsonListsEveryProbeWithItsGroupsInColumnOrder) {
  EXPECT_EQ(overview(), R"({"format": 1, "columns": ["x", "y", "z"], "versions": ["", "", ""], "probes": [
    {"probe": "back", "groups": [["x", "z"], ["y"]]},
    {"probe": "each", "groups": [["x"], ["y"], ["z"]]},
    {"probe": "same", "groups": [["x", "y", "z"]]}], "not_compared": []})"_json);
}

TEST_F(OverviewCommand, TakesSelectorsAndRuntimes) {
  EXPECT_EQ(labrun({"matrix", "--overview", "back", "--runtime", "z", "--runtime", "x"}).out,
            "0 probes differ, 1 is the same on every runtime\n");
  EXPECT_THAT(labrun({"matrix", "--runtime", "x"}), Exits(0, "3 ran on one runtime only"));
}

TEST_F(OverviewCommand, ComparesWhatRunsNowAndNotTheGoldens) {
  write("expected/same.txt", "something\n");
  write("expected/same@y.txt", "else\n");
  EXPECT_EQ(overview()["probes"][2]["groups"].size(), 1);
  EXPECT_THAT(labrun({"matrix"}), Exits(0, "same on y: the output differs from expected/same@y.txt"));
}

TEST_F(OverviewCommand, AnExitStatusPartsGroups) {
  probe("same", "echo one; [ $WHO != z ]");
  EXPECT_THAT(labrun({"matrix"}), Exits(0, "same  A  A  B\n"));
}

TEST_F(OverviewCommand, NothingThatWasNotComparedCountsAsTheSame) {
  declare_shells({"x", "y", "z", "absent"}, R"("probes": {"each@z": {"skip": "not here"}})");
  probe("same", "echo one; [ $WHO != y ] || kill -KILL $$");
  const auto run = labrun({"matrix"});
  for (const char* text :
       {"each  A  B      skip\n", "same  A  error  A\n", "same on y: ", "SIGKILL",
        "0 are the same on every runtime, 1 could not be compared", "not checked: absent"}) {
    EXPECT_THAT(run, Exits(1, text));
  }
  const Json report = overview();
  EXPECT_EQ(report["columns"], Json({"x", "y", "z"}));
  EXPECT_EQ(each(report["not_compared"], "status"), "missing skip missing error missing");
}

TEST_F(OverviewCommand, ProbesWithOtherRuntimesHaveATableOfTheirOwn) {
  write("lab.json", R"({"runtimes": {
    "x": {"command": ["echo", "1"], "files": ["back.sh", "each.sh"]},
    "y": {"command": ["echo", "2"], "files": ["*.sh"]},
    "z": {"command": ["echo", "3"], "files": ["same.sh"]}}})");
  EXPECT_THAT(labrun({"matrix"}).out,
              StartsWith("      x  y\nback  A  B\neach  A  B\n\n      y  z\nsame  A  B\n"));
}

TEST_F(OverviewCommand, ManyRuntimesWithLongNamesFitAHundredColumns) {
  Arguments names;
  for (int i = 10; i < 22; ++i) names.push_back(fmt::format("a-long-runtime-name-{}", i));
  declare_shells(names);
  const std::string out = labrun({"matrix"}).out;
  EXPECT_THAT(out, AllOf(HasSubstr("12: a-long-runtime-name-21\n"), HasSubstr("K   L\n")));
  for (const auto line : split_lines(out)) EXPECT_LE(display_width(line), 100) << line;
}

TEST_F(OverviewCommand, MarkdownKeepsAnIdAsText) {
  probe("a|*b*", "echo $WHO");
  const auto run = labrun({"matrix", "--format", "markdown"});
  EXPECT_THAT(run, Exits(0, "| Probe | x | y | z |\n"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("| back | A | B | A |\n"), HasSubstr("&#124;"), Not(HasSubstr("a|")),
                             HasSubstr("The same on every runtime: 1.")));
}

class SharedOverride : public Workbench {
 protected:
  void SetUp() override {
    declare_shells({"w", "x", "y", "z"});
    probe("a", "case $WHO in w) echo shared ;; y) echo other ;; *) echo new ;; esac");
    write("expected/a.txt", "shared\n");
    for (const char* name : {"x", "y", "z"}) write(fmt::format("expected/a@{}.txt", name), "old\n");
  }
};

TEST_F(SharedOverride, FailsWithOneDiff) {
  const auto run = labrun({"check"});
  EXPECT_THAT(run, Exits(1, "the same as for a on x, against expected/a@z.txt\n"));
  EXPECT_EQ(occurrences(run.out, "+ new"), 1);
  EXPECT_EQ(occurrences(run.out, "+ other"), 1);
}

TEST_F(SharedOverride, IsBlessedAsOneChange) {
  const auto run = labrun({"bless"});
  EXPECT_THAT(run, Exits(0, "updated expected/a@x.txt, expected/a@z.txt, with the same text\n"));
  EXPECT_THAT(run, Exits(0, "3 goldens written"));
  EXPECT_EQ(occurrences(run.out, "+ new"), 1);
}

TEST_F(SharedOverride, IsOneQuestionInAReview) {
  const auto run = labrun({"bless", "--review"}, "y\nn\n");
  EXPECT_THAT(run.out, HasSubstr("a on x, z\n"));
  EXPECT_EQ(occurrences(run.out, "accept?"), 2);
  EXPECT_EQ(goldens(),
            (Files{{"a.txt", "shared\n"}, {"a@x.txt", "new\n"}, {"a@y.txt", "old\n"}, {"a@z.txt", "new\n"}}));
}

}  // namespace
}  // namespace labrun

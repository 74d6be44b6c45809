// What each kind of region becomes, and when `record` refuses.
#include "support/records.hpp"

namespace labrun {
namespace {

using Record = RecordLab;

TEST_F(Record, AnExcerptIsWhatItsOptionsSelect) {
  const Files excerpts = {
      {"section=1", "== 1. Start\nstate  ready\n"},
      {"section=\"Stop, at last\" headings=no", "wait  short\n| note\nwait  long\n"},
      {"section=2,1 grep=state grep=long", "== 1. Start\nstate  ready\n\n== 2. Stop, at last\nwait  long\n"},
      {"grep=wait nth=2 headings=no", "wait  long\n"},
      {R"(from=short to="^\| n")", "wait  short\n| note\n"},
      {"from=wait nth=2", "wait  long\n"},
      {"to=ready", "== 1. Start\nstate  ready\n"}};
  std::string empty;
  std::string full;
  for (const auto& [options, text] : excerpts) {
    empty += block("output a " + options);
    full += block("output a " + options, fenced(text));
  }
  EXPECT_EQ(recorded(empty), full);
}

TEST_F(Record, OnlyTheQuotedRunsAreMadeAndEachOnce) {
  declare_shells({"one", "two", "absent"});
  passing("unquoted", "hi\n");
  write("records/a.md", block("output a") + block("source a") + "It is " + in_line("value a state"));
  write("records/b.md", "A " + in_line("value a wait section=2 nth=2") + " wait\n");
  EXPECT_THAT(labrun({"record"}), Exits(0, "4 regions from 1 run"));
  EXPECT_EQ(runs_of("a"), 1);
  EXPECT_EQ(runs_of("unquoted"), 0);
  EXPECT_EQ(read("records/b.md"), "A " + in_line("value a wait section=2 nth=2", "long") + " wait\n");
}

TEST_F(Record, TheTrueVersionIsRestoredAndTheScriptIsQuotedWhole) {
  const std::string script =
      "\"\"\"Says | `who` runs it.\"\"\"\nimport sys\nprint('Python', sys.version.split()[0])\n";
  write("probes/v.py", "\ufeff" + replace_all(script, "\n", "\r\n"));
  write("expected/v.txt", "Python <version>\n");
  const std::string version(trim(shell("python3 -V").out));
  const std::string text =
      recorded(block("output v") + block("source v") + block("runtimes") + block("index v"));
  EXPECT_THAT(text, StartsWith(block("output v", fenced(version + "\n")) +
                               block("source v", "```python\n" + script + "```\n")));
  EXPECT_THAT(text, HasSubstr(" | " + version + " |\n\n<!-- /labrun -->"));
  EXPECT_THAT(text, HasSubstr("| `labrun run v` | Says &#124; `who` runs it. |\n"));
}

TEST_F(Record, AMatrixSetsTheRuntimesSideBySide) {
  declare_shells({"one", "two"});
  probe("m",
        R"(printf '== 1. Who\nname  %s\nkind  shell\n| I am %s\n== 2. More\nagain  %s\n' $WHO $WHO $WHO)");
  ASSERT_EQ(labrun({"bless", "m"}).status, 0);
  const std::string words = "matrix m section=1 rows=diverging others=no";
  EXPECT_EQ(recorded(block(words)),
            block(words, "\n| Row | one | two |\n|---|---|---|\n| name | one | two |\n\n"));
  EXPECT_THAT(recorded(block("matrix m")), AllOf(HasSubstr("| again | one | two |"),
                                                 HasSubstr("| kind | shell |"), HasSubstr("+ | I am two")));
  EXPECT_THAT(recorded("By " + in_line("value m name runtime=two")), HasSubstr("-->two<!--"));
}

TEST_F(Record, ACitationIsALineOrARangeOfTheRuntimesLibrary) {
  const auto line_of = [&](const std::string& text) {
    return std::string(trim(shell("grep -nF '" + text +
                                  "' $(python3 -c 'import colorsys; print(colorsys.__file__)') | cut -d: -f1")
                                .out));
  };
  const std::string one = R"(cite colorsys.py "def rgb_to_hls(")";
  const std::string range = one + R"( to="def hls_to_rgb(")";
  const std::string first = "`colorsys.py:" + line_of("def rgb_to_hls(");
  EXPECT_EQ(recorded("See " + in_line(one) + " and " + in_line(range)),
            "See " + in_line(one, first + "`") + " and " +
                in_line(range, first + "-" + line_of("def hls_to_rgb(") + "`"));
}

TEST_F(Record, CheckFailsWithADiffWhenAnExcerptWasEditedAndWritesNothing) {
  write("records/a.md", "Intro\n\n" + block("output a section=1", fenced("== 1. Start\nstate  steady\n")));
  const auto before = snapshot();
  const auto run = labrun({"record", "--check"});
  EXPECT_THAT(run, Exits(1, "records/a.md, at line 6"));
  EXPECT_THAT(run.out, HasSubstr("- state  steady\n    + state  ready\n"));
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Record, AProbeThatDoesNotPassIsNotQuoted) {
  passing("b", "old\n");
  probe_printing("b", "new\n");
  expect_refusal("\n" + block("output b"), "records/a.md:2: quotes b, which does not pass", 1);
  expect_refusal(block("source b"), "records/a.md:1: quotes b", 1);
  EXPECT_THAT(labrun({"record", "--check"}), Exits(1, "- old\n    + new\n"));
  probe("unblessed", "echo hi");
  expect_refusal(block("output unblessed"), "there is no golden", 1);
}

TEST_F(Record, AMissingRuntimeOrAStandInIsRefusedBeforeAnythingRuns) {
  declare_shells({"one", "absent"});
  expect_refusal(block("matrix a"), "records/a.md:1: the runtime absent is missing");
  install_program("python3.9", python_posing_as("3.9.2"));
  write(
      "lab.json",
      R"({"runtimes": {"old": {"python": "3.9.1"}, "sh": {"command": ["sh", "{file}"], "files": ["*.sh"]}}})");
  expect_refusal("See " + in_line("cite os.py import nth=1"), "a stand-in does not count");
  EXPECT_EQ(runs_of("a"), 0);
}

TEST_F(Record, WhatIsAbsentOrAmbiguousIsRefusedWithItsPlace) {
  passing("silent", "");
  passing("twice", "== 1. Same\nx\n== 2. Same\n");
  const Files blocks = {
      {"output nobody", "no probe matches \"nobody\""},
      {"output *", "\"*\" is ambiguous"},
      {"output a runtime=node", "a does not run on node"},
      {"output a section=3", "the output has no section \"3\"; it has 1, 2"},
      {"output a section=Strat", R"(the output has no section "Strat"; did you mean "Start"?)"},
      {"output twice section=Same", "section \"Same\" is ambiguous"},
      {"output twice section=2 headings=no", "the excerpt would be empty"},
      {"output silent", "the excerpt would be empty"},
      {"matrix silent", "the table would be empty"},
      {"output a grep=wait grep=gone", "grep=\"gone\": it matches no line"},
      {"output a grep=(", "grep=\"(\": bad regular expression"},
      {"output a from=wait", "from=\"wait\" is ambiguous"},
      {"output a from=long to=ready", "to=\"ready\": it matches no line"}};
  for (const auto& [words, message] : blocks)
    expect_refusal("\n" + block(words), "records/a.md:2: " + message);
  const Files lines = {{"value a stat", R"(no row has the label "stat"; did you mean "state"?)"},
                       {"value a wait", "the label \"wait\" is ambiguous"},
                       {"value a wait nth=3", "nth=3, but the label \"wait\" is on 2 lines"},
                       {"cite colorsys.py def", "\"def\" in colorsys.py is ambiguous"},
                       {"cite colorsys.py walrus", "colorsys.py does not hold \"walrus\""},
                       {"cite colorsys.py def nth=1 to=walrus", "colorsys.py does not hold \"walrus\" after"},
                       {"cite " + (root / "expected/a.txt").string() + " ready", "the standard library of"}};
  for (const auto& [words, message] : lines)
    expect_refusal("See " + in_line(words), "records/a.md:1: " + message);
}

TEST_F(Record, AMarkerNamesOneProbeFromEveryFolderAndNeverPartOfAWord) {
  passing("net/a", "foreign\n");
  passing("sorted_keys", "keys\n");
  passing("02_budget", "budget\n");
  EXPECT_THAT(recorded(block("output a.sh") + block("output 02")),
              AllOf(HasSubstr("ready"), HasSubstr("budget")));
  EXPECT_THAT(shell("cd probes/net && labrun record --check --lab ../.."), Exits(0, "0 records outdated"));
  expect_refusal(block("output sort"), "records/a.md:1: no probe matches \"sort\"");
}

TEST_F(Record, NothingToRecordIsNoPass) {
  EXPECT_THAT(labrun({"record", "--check"}), Exits(2, "there are no records"));
  write("plain.md", "No marker.\n");
  EXPECT_THAT(labrun({"record", "plain.md"}), Exits(2, "there is no region in plain.md"));
  EXPECT_THAT(labrun({"record", "gone.md"}), Exits(2, "cannot read gone.md"));
  write("docs/x/y.md", block("output a"));
  write("lab.json", R"({"records": ["docs/**.md", "post/*.md"]})");
  EXPECT_THAT(labrun({"record"}), Exits(2, "\"post/*.md\" matches no file"));
  write("lab.json", R"({"records": ["docs/**.md", "*.md", "docs/x/y.md"]})");
  EXPECT_THAT(labrun({"record"}), Exits(0, "1 record updated, 1 up to date"));
}

}  // namespace
}  // namespace labrun

#include "base/unicode.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class MatrixCommand : public Workbench {
 protected:
  // One runtime for each output, named as given and in the order of the names.
  void print(const Files& outputs) const {
    Arguments names;
    for (const auto& [name, bytes] : outputs) {
      names.push_back(name);
      write(home() / name, bytes);
    }
    declare_shells(names);
    probe("a", "cat ~/$WHO");
  }

  Json matrix() const { return labrun({"matrix", "a", "--format", "json"}).json(); }
};

TEST_F(MatrixCommand, JoinsRowsBySectionTitleAndLabelWithNoGolden) {
  print({{"x", "== 1. Shield\n  inner  done\nouter: cancelled\n== 2. Group\ninner\t1\n"},
         {"y", "== 7. Shield\n  inner      done\nouter: a: b\n== 8. Group\ninner\t1\n"}});
  const Json report = matrix();
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["columns"], Json({"x", "y"}));
  EXPECT_EQ(report["diverging"],
            R"([{"section": "Shield", "label": "outer", "values": ["cancelled", "a: b"]}])"_json);
  EXPECT_EQ(report["identical"], R"([{"section": "Shield", "label": "inner", "value": "done"},
                                     {"section": "Group", "label": "inner", "value": "1"}])"_json);
  EXPECT_EQ(labrun({"matrix", "a"}).status, 0);
  EXPECT_THAT(goldens(), IsEmpty());
}

TEST_F(MatrixCommand, RepeatedLabelsPairInOrderAndALackingRowIsAbsent) {
  print({{"x", "step  1\nstep  2\nstep  3\n"}, {"y", "step  1\nstep  9\n"}});
  EXPECT_EQ(matrix()["diverging"], R"([{"section": "", "label": "step", "values": ["2", "9"]},
                                       {"section": "", "label": "step", "values": ["3", null]}])"_json);
  EXPECT_THAT(labrun({"matrix", "a"}), Exits(0, "absent from y\n  step  3\n"));
  EXPECT_THAT(labrun({"matrix", "a", "--format", "markdown"}), Exits(0, "| step | 3 | *(absent)* |"));
}

TEST_F(MatrixCommand, NoDifferenceIsLostForNotBeingARow) {
  for (const auto& [other, shown] : Files{{"a  1\nb  2\nplain\n| log: other\n", "+ | log: other"},
                                          {"a  1\nb  2\nchanged\n| log: line\n", "+ changed"},
                                          {"b  2\na  1\nplain\n| log: line\n", "+ "},
                                          {"a  1\nb  2\nplain\n| log: line", "+ <no newline>"}}) {
    print({{"x", "a  1\nb  2\nplain\n| log: line\n"}, {"y", other}});
    EXPECT_THAT(matrix()["diverging"], IsEmpty());
    EXPECT_EQ(matrix()["other_differences"].size(), 1) << other;
    for (const char* format : {"text", "markdown"}) {
      EXPECT_THAT(labrun({"matrix", "a", "--format", format}), Exits(0, shown));
    }
  }
}

TEST_F(MatrixCommand, AnExitStatusIsOneMoreValue) {
  declare_shells({"x", "y"});
  probe("a", "[ $WHO = x ] || exit 3");
  EXPECT_EQ(matrix()["diverging"][0]["values"], Json({"0", "3"}));
  EXPECT_EQ(labrun({"matrix", "a"}).status, 0);
}

TEST_F(MatrixCommand, AMissingOrFailedRuntimeIsNeverDroppedInSilence) {
  declare_shells({"x", "absent", "crashing"});
  probe("a", "echo 'row  1'; [ $WHO = x ] || kill -KILL $$");
  EXPECT_EQ(each(matrix()["not_compared"], "status"), "missing error");
  for (const char* format : {"text", "markdown", "json"}) {
    const auto run = labrun({"matrix", "a", "--format", format});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, AllOf(HasSubstr("absent"), HasSubstr("crashing"), HasSubstr("SIGKILL")));
  }
  EXPECT_EQ(labrun({"matrix", "a", "--runtime", "absent"}).status, 2);
}

TEST_F(MatrixCommand, SetsProbesSideBySide) {
  probe("a", "echo '== 1. Budget'; echo 'kept  yes'");
  write("probes/other/a.py", "print('== 4. Budget\\nkept  no')\n");
  const Json report = labrun({"matrix", "a", "other/a", "--format", "json"}).json();
  EXPECT_EQ(report["columns"], Json({"sh", "python3"}));
  EXPECT_EQ(report["diverging"], R"([{"section": "Budget", "label": "kept", "values": ["yes", "no"]}])"_json);
}

TEST_F(MatrixCommand, ADurationThatTheMachineDidNotDelayIsADivergence) {
  print({{"x", "clean-up  0.30 s\n"}, {"y", "clean-up  9.32 s\n"}});
  EXPECT_EQ(matrix()["diverging"][0]["values"], Json({"0.30 s", "9.32 s"}));
}

TEST_F(MatrixCommand, TextShowsRuntimesThatAgreeAsOneWhereverTheyStand) {
  print({{"x", "row  old\n"}, {"y", "row  new\n"}, {"z", "row  old\n"}});
  EXPECT_THAT(labrun({"matrix", "a"}).out, ContainsRegex("x, z +old\n +y +new\n"));
}

TEST_F(MatrixCommand, TextIsAlignedForAnyScriptAndMergesEqualNeighbours) {
  const std::string same = "取消任务  same\nотмена  same\ne\u0301  same\n";
  print({{"x", same + "row  old\n"}, {"y", same + "row  old\n"}, {"z", same + "row  new\n"}});
  const std::string out = labrun({"matrix", "a"}).out;
  EXPECT_THAT(out, HasSubstr("  取消任务  same\n  отмена    same\n  e\u0301         same\n"));
  EXPECT_THAT(out, ContainsRegex("x, y +old\n +z +new\n"));
}

TEST_F(MatrixCommand, TextFitsAHundredColumnsAndLosesNothing) {
  Files outputs;
  for (int i = 0; i < 12; ++i) {
    const std::string wide = join(Arguments(70, "取"), "");
    outputs[fmt::format("a-long-runtime-name-{}", i)] =
        fmt::format("== {0}\n{0}  {1}{2}\nshared  {0}\n", wide, std::string(150, '%'), i / 11);
  }
  print(outputs);
  const std::string out = labrun({"matrix", "a"}).out;
  for (const auto line : split_lines(out)) EXPECT_LE(display_width(line), 100) << line;
  EXPECT_GE(occurrences(out, "%"), 2 * 150);
  EXPECT_EQ(occurrences(out, "%") % 150, 0);
}

TEST_F(MatrixCommand, MarkdownKeepsTextAsText) {
  print({{"x", "a|b  <N> *x*\n"}, {"y", "a|b  `y`\n"}});
  EXPECT_THAT(labrun({"matrix", "a", "--format", "markdown"}).out,
              HasSubstr("| `a`&#124;`b` | `<N> *x*` | &#96;`y`&#96; |\n"));
}

}  // namespace
}  // namespace labrun

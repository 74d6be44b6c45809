#include "support/workbench.hpp"

namespace labrun {
namespace {

using Bless = Workbench;

TEST_F(Bless, StoresWhatFiveVariedRunsAgreeOn) {
  probe("a", "echo hi; echo $PYTHONHASHSEED >>~/seeds; echo \"[$PYTHONMALLOC]\" >>~/allocators");
  EXPECT_THAT(labrun({"bless"}), Exits(0, "created expected/a.txt"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", "hi\n"}}));
  EXPECT_EQ(shell("sort -u ~/seeds | wc -l; sort -u ~/allocators | wc -l").out, "5\n2\n");
}

TEST_F(Bless, NeverRewritesAGoldenThatPasses) {
  probe("a", "echo hi");
  write("expected/a.txt", "\ufeffhi\r\n\r\n");
  EXPECT_THAT(labrun({"bless"}), Exits(0, "0 goldens written"));
  EXPECT_EQ(read("expected/a.txt"), "\ufeffhi\r\n\r\n");
}

TEST_F(Bless, LineEndsAndBlanksGiveDifferentGoldens) {
  const Arguments outputs = {"a", "a\n", "a\n\n", "a \n", "a\r\n", ""};
  for (std::size_t i = 0; i < outputs.size(); ++i) probe_printing(std::to_string(i), outputs[i]);
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(statuses(), "pass pass pass pass pass pass");
  std::set<std::string> texts;
  for (const auto& [name, text] : goldens()) texts.insert(text);
  EXPECT_EQ(texts.size(), outputs.size());
}

TEST_F(Bless, RefusesWhatGoesWrongAndLetsTheOthersGoOn) {
  write("lab.json", R"({"probes": {"hangs": {"timeout": 0.05}}})");
  Files wanted;
  for (const auto& [id, script] : Files{{"exits", "exit 3"},
                                        {"crashes", "kill -KILL $$"},
                                        {"hangs", "sleep 600"},
                                        {"exits_once", "[ $PYTHONHASHSEED != 4 ]"},
                                        {"varies_once", "[ $PYTHONHASHSEED != 4 ] || echo more"},
                                        {"works", ""}}) {
    probe(id, "echo new; " + script);
    write("expected/" + id + ".txt", "old\n");
    wanted[id + ".txt"] = id == "works" ? "new\n" : "old\n";
  }
  const auto run = labrun({"bless"});
  for (const char* text : {"5 probes refused", "\"exit\": 3", "SIGKILL", "\"timeout\": ", "unstable"}) {
    EXPECT_THAT(run, Exits(1, text));
  }
  EXPECT_EQ(goldens(), wanted);
}

TEST_F(Bless, ARefusalOnOneRuntimeChangesNoneOfTheProbesGoldens) {
  declare_shells({"one", "two"});
  probe("a", "echo new; [ $WHO = one ]");
  probe("b", "echo new; [ $WHO = one ] || echo $PYTHONHASHSEED");
  EXPECT_THAT(labrun({"bless"}), Exits(1, "2 probes refused"));
  EXPECT_THAT(goldens(), IsEmpty());
}

TEST_F(Bless, RefusesTheTimeOfDay) {
  probe("a", "echo started $(date)");
  EXPECT_THAT(labrun({"bless"}), Exits(1, R"("timestamp": true)"));
}

TEST_F(Bless, RefusesSiblingsInSetOrderUnlessTheyAreUnordered) {
  write("probes/a.py", "for name in {f'sibling{i}' for i in range(8)}: print(name, 'cancelled')\n");
  EXPECT_THAT(labrun({"bless"}), Exits(1, "\"unordered\""));
  write("lab.json", R"({"probes": {"a": {"unordered": ["cancelled$"]}}})");
  EXPECT_EQ(labrun({"bless"}).status, 0);
  EXPECT_THAT(read("expected/a.txt"), StartsWith("sibling0 cancelled\nsibling1 cancelled\n"));
}

TEST_F(Bless, ThePrimaryOwnsTheSharedGolden) {
  declare_shells({"one", "two", "three"}, R"("primary": "two")");
  probe("a", "[ $WHO = one ] && echo odd || echo usual");
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(goldens(), (Files{{"a.txt", "usual\n"}, {"a@one.txt", "odd\n"}}));

  probe("a", "[ $WHO = three ] && echo usual || echo odd");
  EXPECT_THAT(labrun({"bless"}), Exits(0, "removed expected/a@one.txt"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", "odd\n"}, {"a@three.txt", "usual\n"}}));
}

TEST_F(Bless, OneRuntimeChangesNoOthersExpectation) {
  declare_shells({"one", "two", "absent"});
  probe("a", "echo new");
  write("expected/a.txt", "old\n");
  ASSERT_EQ(labrun({"bless", "--runtime", "two"}).status, 0);
  EXPECT_EQ(goldens(), (Files{{"a.txt", "old\n"}, {"a@two.txt", "new\n"}}));
  ASSERT_EQ(labrun({"bless", "--runtime", "one"}).status, 0);
  EXPECT_EQ(goldens(), (Files{{"a.txt", "new\n"}, {"a@absent.txt", "old\n"}}));
}

TEST_F(Bless, NeverChangesAnotherRuntimesGoldenThroughALink) {
  declare_shells({"one", "two", "three"});
  probe("a", "[ $WHO = three ] && echo new || echo $WHO");
  write("expected/a.txt", "one\n");
  write("expected/a@two.txt", "two\n");
  fs::create_symlink("a@two.txt", root / "expected/a@three.txt");
  EXPECT_THAT(labrun({"bless", "--runtime", "three"}), Exits(2, "replace the link with a copy"));
  EXPECT_EQ(statuses(), "pass pass fail");
}

TEST_F(Bless, WithThePrimaryAbsentTheSharedGoldenStays) {
  declare_shells({"absent", "two"});
  probe("a", "echo new");
  write("expected/a.txt", "old\n");
  EXPECT_THAT(labrun({"bless"}), Exits(0, "not checked: absent"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", "old\n"}, {"a@two.txt", "new\n"}}));
}

TEST_F(Bless, AbsentRuntimesThatShareAChangedGoldenAreUnverified) {
  declare_shells({"one", "absent"});
  probe("a", "echo new");
  write("expected/a.txt", "old\n");
  EXPECT_THAT(labrun({"bless"}), Exits(0, "unverified: absent"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", "new\n"}}));
}

TEST_F(Bless, KeepsModesAndSymlinks) {
  probe("a", "echo new");
  probe("b", "echo new");
  write("expected/a.txt", "old\n");
  fs::permissions(root / "expected/a.txt", fs::perms(0640));
  write("kept/b.txt", "old\n");
  fs::create_symlink("../kept/b.txt", root / "expected/b.txt");
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(fs::status(root / "expected/a.txt").permissions(), fs::perms(0640));
  EXPECT_TRUE(fs::is_symlink(root / "expected/b.txt"));
  EXPECT_EQ(read("expected/a.txt") + read("kept/b.txt"), "new\nnew\n");
}

TEST_F(Bless, PruneDeletesOnlyStaleGoldens) {
  declare_shells({"one", "absent"});
  probe("a", "");
  for (const std::string name : {"a.txt", "a@absent.txt", "a@dropped.txt", "gone/b.txt", "notes.md"}) {
    write("expected/" + name, name == "a.txt" ? "" : "x\n");
  }
  ASSERT_EQ(labrun({"bless", "a", "--prune"}).status, 0);
  EXPECT_FALSE(exists("expected/a@dropped.txt"));
  EXPECT_TRUE(exists("expected/gone/b.txt"));
  EXPECT_THAT(labrun({"bless", "--prune"}), Exits(0, "pruned expected/gone/b.txt"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", ""}, {"a@absent.txt", "x\n"}, {"notes.md", "x\n"}}));
}

TEST_F(Bless, ReviewStoresOnlyWhatIsAccepted) {
  for (const std::string id : {"a", "b", "c", "d"}) {
    probe(id, "echo new " + id);
    write("expected/" + id + ".txt", "old\n");
  }
  const auto run = labrun({"bless", "--review"}, "what?\nn\ny\r\nq\ny\n");
  EXPECT_THAT(run, Exits(1, "+ new c"));
  EXPECT_THAT(run.out, Not(HasSubstr("+ new d")));
  EXPECT_EQ(statuses(), "fail pass fail fail");
  EXPECT_THAT(labrun({"bless", "--review"}, ""), Exits(1, "0 goldens written"));
}

TEST_F(Bless, ADeclinedRuntimeKeepsItsExpectation) {
  declare_shells({"one", "two", "three"});
  probe("a", "[ $WHO = three ] && echo odd || echo new");
  write("expected/a.txt", "old\n");
  EXPECT_EQ(occurrences(labrun({"bless", "--review"}, "y\nn\n").out, "accept?"), 2)
      << "equal changes ask once";
  EXPECT_EQ(goldens(), (Files{{"a.txt", "new\n"}, {"a@three.txt", "old\n"}}));
}

TEST_F(Bless, AStrangersScriptNeedsNoSettingsWhereverItsLabLies) {
  const std::string script = R"(import asyncio, json, time, traceback
start = time.perf_counter()
async def main():
    print("задача", asyncio.current_task().get_name(), object(), main)
asyncio.run(main())
try:
    json.loads("{")
except ValueError:
    traceback.print_exc()
print(f"шаг занял {time.perf_counter() - start:.3f} с")
)";
  write("probes/a.py", script);
  ASSERT_EQ(labrun({"bless"}).status, 0);
  for (const char* text : {"задача Task-<n> <object object at <addr>> <function main at <addr>>",
                           "File \"<lab>/probes/a.py\", line <line>", "<stdlib>/json/", "занял <N> с"}) {
    EXPECT_THAT(read("expected/a.txt"), HasSubstr(text));
  }
  ASSERT_EQ(shell("mkdir -p '../a b/(x)+é' && cp -r . '../a b/(x)+é' && ln -s 'a b/(x)+é' ../link").status,
            0);
  EXPECT_THAT(labrun({"--lab", "../a b/(x)+é"}), Exits(0, "1 passed"));
  EXPECT_THAT(labrun({"--lab", "../link"}), Exits(0, "1 passed"));
  EXPECT_THAT(shell("cd ../link && labrun a"), Exits(0, "1 passed"));
}

}  // namespace
}  // namespace labrun

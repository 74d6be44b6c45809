#include "support/workbench.hpp"

namespace labrun {
namespace {

// A project whose "build" checks the syntax of its interpreter's source, and copies it.
class GitBisect : public Workbench {
 protected:
  void SetUp() override {
    write("lab.json", R"({"runtimes": {"vm": {"command": ["sh", "{lab}/built", "{file}"], "files": ["*.sum"],
                                              "prepare": ["sh", "-c", "sh -n vm.sh && cp vm.sh built"]}}})");
    write("vm.sh", right);
    write("probes/a.sum", "2 + 2\n");
    write("expected/a.txt", "4\n");
  }

  Finished check() const { return labrun({"check", "--git-bisect"}); }

  static constexpr std::string_view right = "echo $(($(cat \"$1\")))\n";
  static constexpr std::string_view wrong = "echo $(($(cat \"$1\") + 1))\n";
  static constexpr std::string_view broken = "if (\n";
};

TEST_F(GitBisect, GitFindsTheBadCommitPastOneThatDoesNotBuild) {
  write(".gitignore", "built\n");
  ASSERT_EQ(shell("git init -q && git config user.name test && git config user.email test@localhost").status,
            0);
  int number = 0;
  for (const auto source : {right, right, right, broken, right, wrong, wrong}) {
    write("vm.sh", source);
    ASSERT_EQ(shell(fmt::format("git add -A && git commit -q --allow-empty -m 'commit {}'", number++)).status,
              0);
  }
  const auto blamed = [&](const std::string& command) {
    const auto run = shell("git bisect start HEAD HEAD~6 && git bisect run " + command);
    EXPECT_THAT(run, Exits(0, "could not prepare vm"));
    return shell("git log -1 --format=%s refs/bisect/bad && git bisect reset >&2").out;
  };
  EXPECT_EQ(blamed(shell_quote(LABRUN_PROGRAM) + " check --git-bisect"), "commit 5\n");
  EXPECT_EQ(blamed(shell_quote(LABRUN_PROGRAM) + " check"), "commit 3\n");
}

TEST_F(GitBisect, AProbeThatRanDecides) {
  EXPECT_THAT(check(), Exits(0, "1 passed"));
  for (const std::string_view source :
       {wrong, std::string_view("exit 125"), std::string_view("kill -SEGV $$")}) {
    write("vm.sh", source);
    EXPECT_EQ(check().status, 1) << source;
  }
}

TEST_F(GitBisect, ACommitThatCannotBeJudgedIsSkipped) {
  EXPECT_THAT(labrun({"check", "not_yet", "--git-bisect"}), Exits(125, "not_yet"));
  EXPECT_THAT(labrun({"check", "--shard", "2/2", "--git-bisect"}), Exits(125, "nothing ran"));
  write("probes/b.sum", "1\n");
  EXPECT_THAT(check(), Exits(125, "1 job could not be judged; git bisect will skip this commit"));
  write("vm.sh", broken);
  EXPECT_THAT(check(), Exits(125, "could not prepare vm"));
  write("lab.json", "{");
  EXPECT_THAT(check(), Exits(125, "lab.json"));
}

TEST_F(GitBisect, AProbeThatDoesNotBuildIsNotJudged) {
  write("lab.json", R"({"runtimes": {"vm": {"build": ["false", "{file}", "{out}"], "files": ["*.sum"]}}})");
  EXPECT_THAT(check(), Exits(125, "could not be built"));
}

TEST_F(GitBisect, AFailureOutweighsAMissingRuntimeAndAPassDoesNot) {
  fs::remove(root / "probes/a.sum");
  declare_shells({"x", "absent"});
  probe("a", "echo 4");
  EXPECT_THAT(check(), Exits(125, "a runtime is missing"));
  EXPECT_EQ(labrun({"check", "a", "--git-bisect", "--allow-missing"}).status, 0);
  probe("a", "echo 5");
  EXPECT_EQ(check().status, 1);
}

}  // namespace
}  // namespace labrun

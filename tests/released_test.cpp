// What an earlier release stored still opens whole. See released/README.md.
#include "base/environment.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class Released : public Workbench {
 protected:
  void SetUp() override {
    const fs::path python = data_home() / "labrun/runtimes/python-3.13.7/bin";
    // CI has installed them, so there their absence is a failure.
    if (!fs::exists(python) && !under_ci()) GTEST_SKIP() << "needs `labrun runtimes install`";
    fs::copy(LABRUN_SOURCE_DIR "/tests/released/1.0.0", root, fs::copy_options::recursive);
    fs::create_directory_symlink(python, root / "interpreter");
    environment.insert({{"XDG_DATA_HOME", data_home()}, {"GREETING", "hello"}});
  }
};

TEST_F(Released, ALabOfTheFirstReleasePassesOnceItsChangedMasksAreUpgraded) {
  const auto run = labrun({"check", "--json", "-"});
  EXPECT_THAT(run, Exits(1, "labrun bless --upgrade"));
  EXPECT_EQ(run.json()["format"], 1);
  const Json report = run.json();
  for (const auto& result : report["results"]) {
    const bool is_too_old = result["probe"] == "newer" && result["runtime"] == "3.12";
    EXPECT_EQ(result["status"], result["probe"] == "changed" ? "fail" : (is_too_old ? "skip" : "pass"))
        << result;
  }

  Files files = snapshot();
  ASSERT_THAT(labrun({"bless", "--upgrade"}), Exits(0, "1 golden written"));
  EXPECT_THAT(labrun({"check"}), Exits(0, "passed"));
  EXPECT_THAT(labrun({"record", "--check"}), Exits(0, ""));
  EXPECT_THAT(labrun({"record"}), Exits(0, ""));
  EXPECT_THAT(read("goldens/changed.txt"), HasSubstr("Task-<n2>"));
  files["goldens/changed.txt"] = read("goldens/changed.txt");
  EXPECT_EQ(snapshot(), files);
}

using Upgrade = Workbench;

TEST_F(Upgrade, RewritesOnlyWhatTheFirstMasksWouldHavePassed) {
  probe("a", "echo Task-5 Task-6");
  probe("b", "echo Task-5 Task-6 and more");
  probe("c", "echo new");
  for (const char* golden : {"expected/a.txt", "expected/b.txt"}) write(golden, "Task-<n> Task-<n>\n");
  EXPECT_EQ(labrun({"bless", "--upgrade"}).status, 1);
  EXPECT_EQ(goldens(), (Files{{"a.txt", "Task-<n> Task-<n2>\n"}, {"b.txt", "Task-<n> Task-<n>\n"}}));
}

}  // namespace
}  // namespace labrun

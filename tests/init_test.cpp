#include "support/sandbox.hpp"

namespace labrun {
namespace {

using testing::ElementsAre;

class Init : public Sandbox {
 protected:
  Arguments probe_files() const {
    Arguments files;
    const auto listing = labrun({"list", "--json", "-"}).json();
    for (const auto& probe : listing["probes"]) files.push_back(probe["file"]);
    return files;
  }

  void write_scripts(const Arguments& paths) const {
    for (const auto& path : paths) write_program(path, "#!/bin/sh\necho ran >> \"$HOME/ran\"; echo hello\n");
  }

  // Returns what it printed.
  Finished expect_only_settings_are_added() const {
    const auto before = snapshot();
    auto run = labrun({"init"});
    EXPECT_THAT(run, Exits(0, "Nothing has been run"));
    auto after = snapshot();
    EXPECT_EQ(after.erase("lab.json"), 1);
    EXPECT_EQ(after, before);
    EXPECT_FALSE(exists("../home/ran"));
    return run;
  }
};

TEST_F(Init, LabPassesAtOnceAndItsRecordIsTrue) {
  environment["CI"] = "true";
  ASSERT_THAT(labrun({"init"}), Exits(0, "2 goldens written"));
  EXPECT_THAT(labrun({}), Exits(0, "2 passed"));
  EXPECT_THAT(labrun({"record", "--check"}), Exits(0, "1 up to date"));
  EXPECT_THAT(read("expected/masks.txt"), testing::AllOf(HasSubstr("<addr>"), HasSubstr("took <N>")));
  EXPECT_THAT(read("records/hello.md"), HasSubstr("-->1<!--"));
}

TEST_F(Init, ItsNextStepsWork) {
  ASSERT_EQ(labrun({"init"}).status, 0);
  ASSERT_EQ(shell("echo 'echo one more line' >> probes/hello.sh").status, 0);
  EXPECT_THAT(labrun({"hello"}), Exits(1, "+ one more line"));
  EXPECT_EQ(labrun({"bless"}).status, 0);
  EXPECT_THAT(labrun({"record"}), Exits(0, "1 record updated"));
  EXPECT_THAT(read("records/hello.md"), HasSubstr("one more line"));
}

TEST_F(Init, NeedsOnlySh) {
  fs::create_symlink("/bin/sh", outside.path() / "bin/sh");
  environment["PATH"] = outside.path() / "bin";
  environment["CI"] = "true";
  ASSERT_THAT(labrun({"init", "my labs/новая"}), Exits(0, "cd 'my labs/новая'"));
  root /= "my labs/новая";
  EXPECT_THAT(labrun({}), Exits(0, "1 passed"));
  EXPECT_EQ(labrun({"record", "--check"}).status, 0);
}

TEST_F(Init, LeavesALabAlone) {
  write_scripts({"probes/install.sh"});
  for (const bool with_settings : {false, true}) {
    if (with_settings) fs::rename(root / "probes/install.sh", root / "lab.json");
    const auto before = snapshot();
    EXPECT_THAT(labrun({"init"}), Exits(0, "a lab already"));
    EXPECT_EQ(snapshot(), before);
  }
  EXPECT_FALSE(exists("../home/ran"));
}

TEST_F(Init, RefusesToStartOverSomebodysFiles) {
  for (const char* file : {"records/hello.md", "expected/hello.txt"}) {
    write(file, "mine\n");
    const auto before = snapshot();
    EXPECT_THAT(labrun({"init"}), Exits(2, "labrun init lab"));
    EXPECT_THAT(labrun({"init", file}), Exits(2, "cannot make the folder"));
    EXPECT_EQ(snapshot(), before);
    fs::remove(root / file);
  }
}

TEST_F(Init, AdoptsOnlyTheUsersOwnScriptsAndRunsNone) {
  write_scripts({"demo.py", "demo.sh", "tool", "deep/a b.js", "deploy.sh", "Release [1]*.sh", "me@home.sh",
                 "node_modules/x/i.js", "env311/bin/pip", "pkg/m.py", "out/gen.sh", ".git/hooks/h",
                 "_common.sh"});
  for (const char* mark : {"env311/pyvenv.cfg", "pkg/__init__.py", "out/CMakeCache.txt"}) write(mark, "");
  write_program("photo.png", "PNG");
  fs::create_directory_symlink("deep", root / "link");
  EXPECT_THAT(expect_only_settings_are_added().out, HasSubstr("deploy.sh: its name suggests"));
  write_scripts({"deep/node_modules/later.js"});
  EXPECT_THAT(probe_files(), ElementsAre("deep/a b.js", "demo.py", "tool"));
}

TEST_F(Init, AdoptedScriptsAreBlessedInPlaceAndBesideAnExistingExpectedFolder) {
  write_scripts(
      {"my \"examples\"/one.sh", "my \"examples\"/one/two.sh", "my \"examples\"/cleanup.sh", "install.sh"});
  write("expected/one.txt", "mine\n");
  expect_only_settings_are_added();
  EXPECT_THAT(labrun({"bless", "--prune"}), Exits(0, "2 goldens written"));
  EXPECT_THAT(labrun({"check", "one/two"}), Exits(0, "1 passed"));
  EXPECT_EQ(read("expected/one.txt"), "mine\n");
}

TEST_F(Init, FolderWithOnlyADeployScriptGetsTheStarterLab) {
  write_scripts({"deploy.sh"});
  EXPECT_THAT(shell("labrun init && labrun"), Exits(0, "2 passed"));
  EXPECT_FALSE(exists("../home/ran"));
}

}  // namespace
}  // namespace labrun

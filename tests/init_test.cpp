#include "base/strings.hpp"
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
  EXPECT_THAT(expect_only_settings_are_added().out, HasSubstr("deploy.sh: it looks like a chore"));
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

TEST_F(Init, AWordInItsNameDoesNotLeaveAnExampleOut) {
  const Arguments examples = {"build_heap.py", "cleanup/context.py", "dict_update.sh", "remove_duplicates.py",
                              "sync.py"};
  for (const auto& file : examples) write(file, "# we make a list, then remove from it\nprint(1)\n");
  write("git_basics.sh", "git init");
  write("remove_old_logs.sh", "cd /var/log && rm *.1");
  write("sync_users.py", "import subprocess");
  write("deploy_prod.sh", "./go");
  write("setup.py", "");
  expect_only_settings_are_added();
  Arguments expected = examples;
  expected.insert(expected.begin() + 3, "git_basics.sh");
  EXPECT_EQ(probe_files(), expected);
  EXPECT_THAT(read("lab.json"), HasSubstr("--fast"));
}

TEST_F(Init, AFolderOfScriptsIsNoPackageForAnEmptyInitFile) {
  for (const char* file : {"sorts/__init__.py", "app/__init__.py", "app/model.py", "app/view.py"})
    write(file, "");
  for (const char* file : {"sorts/heap.py", "app/cli.py"})
    write(file, "if __name__ == '__main__':\n  print(1)\n");
  expect_only_settings_are_added();
  EXPECT_THAT(probe_files(), ElementsAre("sorts/heap.py"));
}

TEST_F(Init, AdoptsGoldensWhereTheyLie) {
  for (const std::string name :
       {"t/{}.sh.exp", "t/{}.out", "t/{}.expected", "t/want/{}.out", "результаты/{}.exp"}) {
    root = outside.path() / std::to_string(std::hash<std::string>()(name));
    const auto golden = [&](std::string_view id) { return replace_all(name, "{}", id); };
    write_scripts({"t/a.sh", "t/deep/b c.sh"});
    write(golden("a"), "\xef\xbb\xbfhello\r\n");
    write_program(golden("deep/b c"), "goodbye\n");
    EXPECT_THAT(expect_only_settings_are_added(), Exits(0, "and 2 goldens of"));
    EXPECT_THAT(labrun({}), Exits(1, "1 passed, 1 failed")) << name;
    EXPECT_THAT(labrun({"bless", "--prune"}), Exits(0, "1 golden written in")) << name;
    EXPECT_EQ(read(golden("deep/b c")), "hello\n");
  }
}

TEST_F(Init, TakesNoProgramOrStrayOutputForAGoldenAndNamesThoseItCannotTake) {
  write_scripts({"a.sh", "b.sh", "c.sh"});
  write("a.out", std::string_view("\177ELF\0", 5));
  write("b.out", "a log\n");
  expect_only_settings_are_added();
  EXPECT_THAT(read("lab.json"), Not(HasSubstr("expected_name")));

  fs::remove(root / "lab.json");
  for (const char* file : {"a.exp", "b.exp", "c.expected"}) write(file, "hello\n");
  EXPECT_THAT(labrun({"init"}), Exits(0, "until they are named {id}.exp too\n  c.expected\n"));
}

TEST_F(Init, FolderWithOnlyADeployScriptGetsTheStarterLab) {
  write_scripts({"deploy.sh"});
  EXPECT_THAT(shell("labrun init && labrun"), Exits(0, "2 passed"));
  EXPECT_FALSE(exists("../home/ran"));
}

}  // namespace
}  // namespace labrun

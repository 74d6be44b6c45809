// labrun changes only what is its own.
#include <random>

#include "support/workbench.hpp"

namespace labrun {
namespace {

using Writes = Workbench;

TEST_F(Writes, AReportReplacesOnlyAReport) {
  probe("a", "echo one");
  write("expected/a.txt", "one\n");
  write("lab.json", "{}");
  write("notes.md", "mine\n");
  write("package.json", "{\n  \"format\": 1,\n  \"name\": \"mine\"\n}\n");
  fs::create_symlink("probes/a.sh", root / "link.json");
  const Files before = snapshot();
  for (const char* flag : {"--json", "--junit"}) {
    for (const char* file : {"probes/a.sh", "expected/a.txt", "lab.json", "notes.md", "package.json",
                             "link.json", "probes/new.sh", "expected/new.txt"}) {
      EXPECT_THAT(labrun({"check", flag, file}), Exits(2, file));
    }
  }
  EXPECT_EQ(runs_of("a"), 0);
  EXPECT_EQ(snapshot(), before);
  for (const char* flag : {"--json", "--junit", "--json"})
    EXPECT_EQ(labrun({"check", flag, "report"}).status, 0);
}

TEST_F(Writes, BlessFollowsNoLinkToAnotherFileOfTheLab) {
  probe("a", "echo new");
  probe("b", "echo old");
  write("expected/b.txt", "old\n");
  write("lab.json", "{}");
  write("notes.md", "mine\n");
  for (const char* target : {"../probes/a.sh", "../probes/b.sh", "b.txt", "../lab.json", "../notes.md"}) {
    fs::create_symlink(target, root / "expected/a.txt");
    const Files before = snapshot();
    EXPECT_THAT(labrun({"bless", "a"}), Exits(2, "link")) << target;
    EXPECT_EQ(snapshot(), before);
    fs::remove(root / "expected/a.txt");
  }
}

TEST_F(Writes, AmongOtherFilesATextFileIsNotTakenForAGolden) {
  write("lab.json", R"({"probes_dir": ".", "expected_dir": "."})");
  for (const std::string name : {"requirements", "shopping"}) {
    write(name + ".sh", "echo new\n");
    write(name + ".txt", "eggs\n");
  }
  write("CMakeLists.txt", "project(mine)\n");
  const Files before = snapshot();
  EXPECT_THAT(labrun({"bless", "--prune"}), Exits(2, "nothing shows that it is a golden"));
  EXPECT_EQ(snapshot(), before);
  EXPECT_EQ(labrun({"bless", "shopping", "--review", "--prune"}, "y\n").status, 0);
  EXPECT_EQ(read("shopping.txt"), "new\n");
}

TEST_F(Writes, PruneLeavesWhatIsNoGoldenAndWhatGoldensLinkTo) {
  probe("a", "echo same");
  write("expected/common.txt", "same\n");
  fs::create_symlink("common.txt", root / "expected/a.txt");
  write("expected/CMakeLists.txt", "project(mine)\n");
  write("expected/unit/cases.txt", "mine\n");
  write("expected/unit/unit.cpp", "");
  const Files before = snapshot();
  EXPECT_EQ(labrun({"bless", "--prune"}).status, 0);
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Writes, AFileThatASettingNamesIsNoStaleGolden) {
  write("lab.json",
        R"({"defaults": {"stdin": "expected/in.txt", "args": ["--words={lab}/expected/words.txt"]}})");
  probe("a", "");
  for (const std::string name : {"a", "in", "words"}) write("expected/" + name + ".txt", "");
  EXPECT_EQ(labrun({"bless", "--prune"}).status, 0);
  EXPECT_EQ(goldens().size(), 3);
  EXPECT_EQ(labrun({}).status, 0);
}

TEST_F(Writes, ASuffixThatDocumentsHaveDoesNotMakeAGolden) {
  write("lab.json", R"({"probes_dir": ".", "expected_dir": ".", "expected_name": "{id}.md"})");
  write("intro.sh", "echo new\n");
  write("intro.md", "My essay\n");
  EXPECT_EQ(labrun({"bless"}).status, 2);
  EXPECT_EQ(read("intro.md"), "My essay\n");
}

TEST_F(Writes, PruneAsksInAReviewAndWaitsWhileAProbeIsRefused) {
  probe("a", "echo one");
  write("expected/a.txt", "one\n");
  write("expected/renamed.txt", "two\n");
  labrun({"bless", "--review", "--prune"}, "n\n");
  probe("b", "exit 1");
  EXPECT_THAT(labrun({"bless", "--prune"}), Exits(1, "nothing was pruned"));
  ASSERT_TRUE(exists("expected/renamed.txt"));
  fs::remove(root / "probes/b.sh");
  EXPECT_THAT(labrun({"bless", "--review", "--prune"}, "y\n"), Exits(0, "pruned expected/renamed.txt"));
}

TEST_F(Writes, TheSiteNeverDeletesAFileThatItFoundThere) {
  probe("a", "");
  write("expected/a.txt", "");
  for (const char* file : {"logo.svg", "public/images/logo.svg"}) write(file, "<svg/>\n");
  for (const char* article : {"# Notes\n\n![logo](../logo.svg)\n", "# Notes\n"}) {
    write("records/notes.md", article);
    ASSERT_THAT(labrun({"site", "public"}), Exits(0, ""));
  }
  EXPECT_TRUE(exists("public/images/logo.svg"));
}

TEST_F(Writes, TheNextSiteRemovesWhatAKilledOneLeft) {
  for (int i = 0; i < 200; ++i) {
    write(fmt::format("probes/p{}.sh", i), "");
    write(fmt::format("expected/p{}.txt", i), "");
  }
  fs::create_directories(root / "public/probes");
  kill_after({"site", "public"}, "public/probes", 5, {});
  for (const char* folder : {"public", "clean"}) ASSERT_THAT(labrun({"site", folder}), Exits(0, ""));
  EXPECT_EQ(shell("cd public; find . | sort").out, shell("cd clean; find . | sort").out);
}

class OddTrees : public Workbench {
 protected:
  const std::string& pick(const Arguments& choices) { return choices[random() % choices.size()]; }

  // Returns the files that no command may change.
  Files grow() {
    fs::remove_all(root);
    fs::remove_all(home() / ".local");
    const std::string probes = pick({"probes", "probes", ".", "tests"});
    const std::string expected = pick({"expected", "expected", ".", "tests", probes});
    Files foreign = {{"lab.json", Json{{"probes_dir", probes}, {"expected_dir", expected}}.dump()},
                     {"records/notes.md", "# Mine\n"},
                     {probes + "/a.sh", "echo a\n"}};
    const Arguments ids = {"b", "requirements", "CMakeLists", "sub/a", "index", "shopping"};
    for (const auto& id : ids) {
      if (random() % 2 == 0) foreign[fmt::format("{}/{}.sh", probes, id)] = fmt::format("echo {}\n", id);
    }
    for (const std::string& folder : {expected, std::string("public"), std::string("data")}) {
      if (random() % 3 == 0) continue;
      // A folder that holds only .txt files is one of goldens.
      foreign[folder + "/main.cpp"] = "int main() {}\n";
      for (int i = 0; i < 3; ++i) {
        const std::string name = pick({"requirements.txt", "CMakeLists.txt", "shopping.txt", "sub/a.txt",
                                       "gone@x.txt", "index.html", "data.json"});
        foreign[fmt::format("{}/{}", folder, name)] = "mine, " + name + "\n";
      }
    }
    names.clear();
    for (const auto& [name, content] : foreign) {
      write(name, content);
      names.push_back(name);
    }
    for (int i = 0; i < 3; ++i) {
      const fs::path link = root / pick({expected + "/a.txt", expected + "/b.txt", expected + "/old.txt",
                                         "report", "public/index.html", "public/style.css"});
      // A link to a .txt file elsewhere is how goldens are kept in another folder.
      const std::string target = pick(names);
      if (fs::exists(link) ||
          (target.ends_with("a.txt") || target.ends_with("g.txt") || target.ends_with("x.txt")))
        continue;
      fs::create_directories(link.parent_path());
      random() % 4 == 0 ? fs::create_hard_link(root / target, link) : fs::create_symlink(root / target, link);
    }
    return foreign;
  }

  std::mt19937 random{116720};
  Arguments names;
};

TEST_F(OddTrees, NoCommandChangesAForeignFile) {
  std::set<int> statuses;
  for (int tree = 0; tree < 40; ++tree) {
    const Files foreign = grow();
    for (const Arguments& command : {Arguments{"check", "--json", pick(names)},
                                     {"check", "--junit", "report"},
                                     {"bless", "--upgrade"},
                                     {"bless", "--prune"},
                                     {"bless", "--settle", "--prune"},
                                     {"record"},
                                     {"site", "public"},
                                     {"site", pick({".", "data", "records", "expected"})},
                                     {"init"}}) {
      statuses.insert(labrun(command).status);
      for (const auto& [name, content] : foreign) {
        ASSERT_EQ(read_file_or_empty(root / name), content)
            << name << " in tree " << tree << " after " << join(command, " ") << "\n"
            << shell("cat lab.json; ls -lR").out;
      }
    }
  }
  EXPECT_THAT(statuses, ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace labrun

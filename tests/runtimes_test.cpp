// Finding, installing and preparing runtimes.
#include "support/channel.hpp"

namespace labrun {
namespace {

class Runtimes : public Channel {
 protected:
  Runtimes() { write("probes/a.py", "import os; print(os.environ.get('RELEASE'))\n"); }

  void pin(std::string_view release) const {
    write("lab.json", fmt::format(R"({{"runtimes": {{"py": {{"python": "{}"}}}}}})", release));
  }

  Json found() const { return labrun({"runtimes", "--json", "-"}).json()["runtimes"][0]; }
};

TEST_F(Runtimes, AMissingOneIsToldOfAndFailsOnlyWhereItIsRequired) {
  declare_shells({"one", "absent"});
  probe("b", "");
  write("expected/b.txt", "");
  EXPECT_EQ(statuses(), "pass missing");
  EXPECT_THAT(labrun({}), Exits(2, "only with --allow-missing"));
  EXPECT_THAT(labrun({"--allow-missing"}), Exits(0, "not checked: absent"));
  EXPECT_EQ(labrun({"b"}).status, 0);
  EXPECT_EQ(labrun({"--runtime", "one", "--runtime", "absent"}).status, 2);
  environment["CI"] = "true";
  EXPECT_THAT(labrun({"b"}), Exits(2, "CI is set"));
  EXPECT_EQ(labrun({"--runtime", "one"}).status, 0);
}

TEST_F(Runtimes, APathOfAnotherMinorIsRefusedNamingBoth) {
  write_program("venv/python", python_posing_as("3.92.0"));
  write("lab.json", R"({"runtimes": {"3.91": {"python": "3.91", "path": "venv/python"}}})");
  for (const char* command : {"check", "bless", "runtimes"}) {
    EXPECT_THAT(labrun({command}), Exits(2, "declared as Python 3.91, but venv/python is Python 3.92.0"));
  }
}

TEST_F(Runtimes, TheVersionIsAskedAndNotReadFromTheName) {
  pin("3.91");
  install_program("python3.91", python_posing_as("3.92.0"));
  EXPECT_EQ(found()["state"], "missing");
  install_program("python3.91", python_posing_as("3.91.4"));
  EXPECT_EQ(found()["version"], "3.91.4");
}

TEST_F(Runtimes, AreFoundInTheFoldersOfOtherToolsAndTheExactReleaseWins) {
  install_program("python3.91", python_posing_as("3.91.9"));
  for (const auto& [release, folder] : Files{{"3.91.1", ".pyenv/versions/x"},
                                             {"3.91.2", ".local/share/uv/python/x"},
                                             {"3.91.3", "miniconda3/envs/x"}}) {
    write_program(home() / folder / "bin/python3", python_posing_as(release));
    pin(release);
    EXPECT_EQ(found()["path"], (home() / folder / "bin/python3").string());
  }
}

TEST_F(Runtimes, AShimIsBypassed) {
  write_program(home() / "shims/python3", "#!/bin/sh\nRELEASE=shimmed exec /usr/bin/python3 \"$@\"\n");
  environment["PATH"] = (home() / "shims:").string() + environment["PATH"];
  EXPECT_THAT(labrun({"a"}).out, StartsWith("None\n"));
}

TEST_F(Runtimes, AStandInChecksUnderItsTrueVersionButNeverBlesses) {
  pin("3.91.7");
  install_program("python3.91", python_posing_as("3.91.2"));
  write("expected/a.txt", "3.91.7\n");
  EXPECT_EQ(each(results({"check", "--allow-missing"}), "version"), "3.91.2");
  EXPECT_THAT(labrun({"--allow-missing"}),
              Exits(1, "3.91.2 stands in for 3.91.7, which is the likely cause"));
  EXPECT_THAT(labrun({"bless"}), Exits(2, "a stand-in does not count"));
  EXPECT_EQ(read("expected/a.txt"), "3.91.7\n");

  write("expected/a.txt", "3.91.2\n");
  EXPECT_THAT(labrun({"--allow-missing"}), Exits(0, "stand-in"));
  EXPECT_EQ(statuses(), "missing");
  EXPECT_EQ(labrun({}).status, 2);
}

TEST_F(Runtimes, WithNoDeclaredPythonRunUsesPython3AndSaysSo) {
  pin("3.91.7");
  write("expected/a.txt", "None\n");
  EXPECT_THAT(labrun({"a"}), Exits(0, "python3 runs against the shared golden"));
  EXPECT_THAT(labrun({"check"}), Exits(2, "nothing ran"));
}

TEST_F(Runtimes, SinceSkipsOlderReleases) {
  write_program("old", python_posing_as("3.91.2"));
  write_program("new", python_posing_as("3.91.10"));
  write("lab.json",
        R"({"defaults": {"since": "3.91.3"}, "runtimes": {"old": {"python": "3.91", "path": "./old"},
                                                                    "new": {"python": "3.91", "path": "./new"}}})");
  const auto run = labrun({"bless"});
  EXPECT_THAT(run, Exits(0, "needs Python 3.91.3"));
  EXPECT_THAT(run.out, Not(HasSubstr("unverified"))) << "a skipped runtime expects nothing";
  EXPECT_EQ(statuses(), "skip pass");
}

TEST_F(Runtimes, InstallFetchesWhatIsMissingOnce) {
  pin("3.91.7");
  offer({"3.91.6"});
  EXPECT_THAT(labrun({"runtimes", "install"}),
              Exits(2, "there is no Python 3.91.7 to install; the nearest is 3.91.6"));
  offer({"3.91.7"});
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(0, "[1/1] installing py"));
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(0, "every runtime is installed"));
  EXPECT_THAT(labrun({"a"}).out, StartsWith("3.91.7\n"));
  EXPECT_EQ(installs(), "3.91.7\n");
}

TEST_F(Runtimes, AFinalReleaseIsPreferredToANewerAlphaWhichNeverFillsAnExactPin) {
  write_program(home() / ".pyenv/versions/a/bin/python3", python_posing_as("3.91.1a2"));
  pin("3.91.1");
  EXPECT_EQ(found()["state"], "stand-in");
  write_program(home() / ".pyenv/versions/b/bin/python3", python_posing_as("3.91.0"));
  pin("3.91");
  EXPECT_EQ(found()["version"], "3.91.0");
}

TEST_F(Runtimes, PackagesShowTheirVersionsAndOneThatCannotBeHadNamesTheNearest) {
  offer({"3.91.7"});
  write("lab.json", R"({"runtimes": {"rare": {"python": "3.91", "packages": ["rare==1.5"]}}})");
  EXPECT_THAT(labrun({"runtimes", "install"}),
              Exits(2, "no rare 1.5 to install; the nearest are 1.0 and 2.0"));
  write("lab.json",
        R"({"runtimes": {"rare": {"python": "3.91", "packages": ["rare==2.0", "rare-too==1.0"]}}})");
  ASSERT_EQ(labrun({"runtimes", "install"}).status, 0);
  EXPECT_THAT(labrun({"bless"}), Exits(0, "rare 2.0 (Python 3.91.7, rare-too 1.0)"));
}

TEST_F(Runtimes, LongListsOfPackagesGetFoldersOfTheirOwn) {
  offer({"3.91.7"});
  Json packages;
  for (int i = 0; i < 40; ++i) packages.push_back(fmt::format("package-number-{}==1.0", i));
  Json lab = {{"runtimes", {{"one", {{"python", "3.91"}, {"packages", packages}}}}}};
  packages.push_back("the-last==1.0");
  lab["runtimes"]["two"] = {{"python", "3.91"}, {"packages", packages}};
  write("lab.json", lab.dump());
  ASSERT_EQ(labrun({"runtimes", "install"}).status, 0);
  EXPECT_EQ(list_folder(home() / ".local/share/labrun/runtimes").size(), 2);
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(0, "every runtime is installed"));
}

TEST_F(Runtimes, TheLabChoosesItsInstallerAndUvIsOnlyForWhatItKnows) {
  offer({"3.91.7"});
  write("lab.json", R"({"installer": "uv", "runtimes": {"py": {"python": "3.91"}, "js": {"node": "91"}}})");
  EXPECT_THAT(labrun({"runtimes", "install", "py"}), Exits(2, "with uv, which is not on PATH"));
  install_program("uv", "#!/bin/sh\necho no network; exit 1\n");
  EXPECT_THAT(labrun({"runtimes", "install"}), AllOf(Exits(2, "installing py with uv"),
                                                     Exits(2, "no network"), Exits(2, "js with micromamba")));
  fs::remove(outside.path() / "bin/micromamba");
  write("lab.json", R"({"installer": "conda", "runtimes": {"py": {"python": "3.91"}}})");
  EXPECT_THAT(labrun({"runtimes", "install"}), Exits(2, "micromamba, mamba or conda, and none"));
}

TEST_F(Runtimes, PrepareRebuildsAnEditedSourceAndShowsACompileError) {
  write("lab.json", R"({"runtimes": {"sh": {"command": ["sh", "{file}"], "files": ["*.sh"]},
    "c++": {"command": ["{lab}/{id}"], "files": ["*.cpp"], "prepare": ["c++", "probes/c.cpp", "-o", "c"]}}})");
  const auto source = [](std::string_view statement) {
    return fmt::format("extern \"C\" int puts(const char*); int main() {{ {}; }}\n", statement);
  };
  probe("b", "");
  write("probes/c.cpp", source("puts(\"one\")"));
  ASSERT_EQ(labrun({"bless"}).status, 0);

  write("probes/c.cpp", source("undeclared()"));
  EXPECT_THAT(labrun({}), AllOf(Exits(1, "could not prepare c++"), Exits(1, "probes/c.cpp:1:")));
  EXPECT_EQ(statuses(), "pass error") << "the program of the last build must not be run";
  write("probes/c.cpp", source("puts(\"two\")"));
  EXPECT_THAT(labrun({}), Exits(1, "+ two"));
}

TEST_F(Runtimes, PrepareRunsOnceInTheLabAndOnlyIfNeeded) {
  write("lab.json", R"({"runtimes": {"any": {"command": ["true"], "files": ["*.py"]},
    "sh": {"command": ["sh", "{file}"], "files": ["*.sh"], "prepare": ["sh", "-c", "echo once >>log"]}}})");
  probe("b", "");
  probe("c", "");
  ASSERT_EQ(labrun({"bless", "a"}).status, 0);
  ASSERT_EQ(labrun({"list"}).status, 0);
  EXPECT_FALSE(exists("log"));
  ASSERT_EQ(shell("cd probes && labrun bless").status, 0);
  EXPECT_EQ(read("log"), "once\n");
}

TEST_F(Runtimes, ALabOfNodeProbesNeedsNoSpecialCase) {
  if (shell("command -v node").status != 0 && std::getenv("CI") == nullptr)
    GTEST_SKIP() << "node is not installed";
  write("probes/b.js", "console.log('out'); console.error(new Error('why').stack.split('\\n')[1]);\n");
  ASSERT_EQ(labrun({"bless", "b"}).status, 0);
  EXPECT_THAT(read("expected/b.txt"), AllOf(StartsWith("out\n"), HasSubstr("<lab>/probes/b.js:<line>")));
  EXPECT_EQ(statuses({"check", "b"}), "pass");
  write("probes/b.js", "console.log('other');\n");
  EXPECT_EQ(statuses({"check", "b"}), "fail");
}

}  // namespace
}  // namespace labrun

// What a family or a `version` command gives a runtime. scripts/check-families tries real releases of all.
#include "runtime/releases.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class Families : public Workbench {
 protected:
  // Answers as any family's program does, and runs every probe by printing `output`.
  static std::string program_posing_as(std::string_view release, std::string_view output = "") {
    return fmt::format(R"(#!/bin/sh
case $1 in
  -e | -r) printf 'labrun-answer\t%s\t{0}\t1\t/nowhere\t/nowhere/library\n' "$0" ;;
  --print | env) echo "${{0%/bin/*}}" ;;
  --version) echo rustc {0} ;;
  version) echo go version go{0} linux/amd64 ;;
  *) echo "{1}" ;;
esac
)",
                       release, output);
  }

  Json found(std::string_view family, std::string_view version) const {
    write("lab.json", fmt::format(R"({{"runtimes": {{"r": {{"{}": "{}"}}}}}})", family, version));
    return labrun({"runtimes", "--json", "-"}).json()["runtimes"][0];
  }
};

TEST(Versions, AStartCoversItsReleasesAndNoLongerNumber) {
  const auto release = [](std::string_view text) { return Version::of_release(text).value().text(); };
  EXPECT_EQ(release("3.15.0rc1"), "3.15.0");
  EXPECT_EQ(release("1.81"), "1.81.0");
  EXPECT_TRUE((Version{{22}}.covers({{22, 11, 0}})));
  EXPECT_FALSE((Version{{3, 1}}.covers({{3, 13, 0}})));
  EXPECT_FALSE((Version{{3, 13, 0}}.covers({{3, 13}})));
  for (const char* text : {"", "3.", ".3", "3..1", "-3", "v3", "3.99999999999"})
    EXPECT_FALSE(Version::parse(text)) << text;
  EXPECT_EQ(name_nearest({{{1, 2}}}, {{9}}), "the nearest is 1.2");
}

TEST_F(Families, AreFoundInTheFoldersOfTheirVersionManagers) {
  struct Place {
    const char* family;
    const char* variable;
    const char* program;
  };
  int patch = 0;
  for (const auto& [family, variable, program] :
       std::vector<Place>{{"node", nullptr, ".nvm/versions/node/v1/bin/node"},
                          {"node", "FNM_DIR", "node-versions/v1/installation/bin/node"},
                          {"node", "ASDF_DATA_DIR", "installs/nodejs/1/bin/node"},
                          {"node", "MISE_DATA_DIR", "installs/node/1/bin/node"},
                          {"node", "CONDA_ENVS_PATH", "web/bin/node"},
                          {"ruby", "RBENV_ROOT", "versions/1/bin/ruby"},
                          {"perl", nullptr, "perl5/perlbrew/perls/1/bin/perl"},
                          {"php", nullptr, ".phpenv/versions/1/bin/php"},
                          {"go", nullptr, "sdk/go1/bin/go"},
                          {"rust", "RUSTUP_HOME", "toolchains/1/bin/rustc"}}) {
    const std::string release = fmt::format("91.0.{}", ++patch);
    const fs::path top = variable != nullptr ? outside.path() / "my tools" / variable : home();
    if (variable != nullptr) environment[variable] = top;
    write_program(top / program, program_posing_as(release));
    const Json runtime = found(family, release);
    EXPECT_EQ(runtime["state"], "found") << program;
    EXPECT_EQ(runtime["path"], (top / program).string());
  }
}

TEST_F(Families, AStandInIsOfTheSameSeriesAsTheFamilyCountsThem) {
  for (const char* name : {"node", "ruby"}) install_program(name, program_posing_as("91.2.3"));
  EXPECT_EQ(found("node", "91")["state"], "found");
  EXPECT_EQ(found("node", "91.2")["state"], "found");
  EXPECT_EQ(found("node", "91.4")["state"], "stand-in");
  EXPECT_EQ(found("node", "9")["state"], "missing");
  EXPECT_EQ(found("ruby", "91.2.4")["state"], "stand-in");
  EXPECT_EQ(found("ruby", "91.4")["state"], "missing");
}

TEST_F(Families, OneCompilerIsNotTakenForTheOther) {
  const std::string release(trim(shell("g++ -dumpfullversion").out));
  EXPECT_EQ(found("gcc", release)["version"], release);
  ASSERT_EQ(shell("ln -s /usr/bin/g++ ../bin/clang++").status, 0);
  EXPECT_THAT(found("clang", "any")["problem"], HasSubstr("is not a working Clang"));
}

TEST_F(Families, AnOldClangIsInstalledWithALibraryOfItsTime) {
  install_program("micromamba", "#!/bin/sh\necho \"$@\"; exit 1\n");
  write("a.c", "");
  EXPECT_THAT(labrun({"a.c", "--on", "clang@17.0.99"}), Exits(2, " clangxx==17.0.99 gxx<14\n"));
  EXPECT_THAT(labrun({"a.c", "--on", "clang@91"}), Exits(2, " clangxx=91\n"));
}

TEST_F(Families, MasksAreOnForTheirOwnProbesUnlessSwitchedOff) {
  install_program("ruby",
                  program_posing_as("91.0.0", "#<Object:0x00007f0123456788> /nowhere/library/set.rb:7"));
  for (const char* file : {"probes/a.rb", "probes/b.rb"}) write(file, "");
  probe("c", "echo '#<Object:0x00007f0123456788>'");
  const std::string lab = R"({"runtimes": {"rb": {"ruby": "91.0"}, "sh": {"command": ["sh", "{file}"],
    "files": ["*.sh"]}}, "probes": {"b": {"masks": {"pointer": false}}}})";
  write("lab.json", lab);
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(goldens(), (Files{{"a.txt", "#<Object:<addr>> <stdlib>/set.rb:<line>\n"},
                              {"b.txt", "#<Object:0x00007f0123456788> <stdlib>/set.rb:<line>\n"},
                              {"c.txt", "#<Object:0x00007f0123456788>\n"}}));
  write("lab.json", replace_all(lab, "91.0", "92.0"));
  EXPECT_THAT(labrun({"a"}), Exits(0, "ruby runs against the shared golden"));
}

TEST_F(Families, AnEnvironmentAndItsVariationsReachOnlyTheirOwnProbes) {
  const std::string lab = R"({"runtimes": {"pl": {"perl": "any" MORE}, "sh": {"command": ["sh", "{file}"],
    "files": ["*.sh"]}}})";
  write("lab.json", replace_all(lab, "MORE", ""));
  write("probes/keys.pl", "my %h = map { $_ => 1 } 'a' .. 'z'; print keys %h, \"\\n\";\n");
  write("probes/order.pl", "print \"out\\n\"; warn \"err\\n\";\n");
  probe("shell", "echo ${PERL_HASH_SEED-unset} ${RUBYOPT-unset} ${MALLOC_PERTURB_-unset}");
  EXPECT_EQ(labrun({"bless"}).status, 1);
  EXPECT_EQ(goldens(), (Files{{"order.txt", "out\nerr\n"}, {"shell.txt", "unset unset unset\n"}}));

  write("lab.json", replace_all(lab, "MORE", R"(, "env": {"PERL_HASH_SEED": "7"})"));
  EXPECT_EQ(labrun({"bless", "keys"}).status, 0) << "a seed that the runtime sets is not varied";
}

TEST_F(Families, FlagsComeBeforeTheScriptAndAProbesVariablesWin) {
  write("lab.json", R"({"runtimes": {"dev": {"python": "any", "flags": ["-X", "dev"],
    "env": {"A": "{lab}/src", "B": "runtime"}}}, "defaults": {"env": {"B": "probe"}}})");
  write("probes/a.py", "import os, sys; print(sys.flags.dev_mode, os.environ['A'], os.environ['B'])\n");
  EXPECT_THAT(labrun({"a"}).out, StartsWith("True <lab>/src probe\n"));
}

class VersionCommand : public Workbench {
 protected:
  VersionCommand() {
    probe("a", "");
    write("expected/a.txt", "");
  }

  void declare(std::string_view script, std::string_view settings = "") const {
    write("lab.json",
          fmt::format(R"({{"defaults": {{{}}}, "runtimes": {{"vm": {{"command": ["sh", "{{file}}"],
      "version": ["sh", "-c", {}], "env": {{"V": "4.5"}}, "files": ["*.sh"]}}}}}})",
                      settings, json_string(script)));
  }
};

TEST_F(VersionCommand, GivesTheLabelItsNumberAndTheWordsBeforeIt) {
  for (const auto& [script, label] : Files{{"echo Boost 1.81", "vm (Boost 1.81)\n"},
                                           {"echo v22.11.0", "vm 22.11.0\n"},
                                           {"echo VM version 0.9.27 '(x86_64)'", "vm 0.9.27\n"},
                                           {"echo 'cc (Debian 12.2.0-14) 12.2.0'", "vm (cc 12.2.0)\n"},
                                           {"printf 'hello\\nbuild 7\\r\\n' >&2", "vm (build 7)\n"},
                                           {"echo $V", "vm 4.5\n"}}) {
    declare(script);
    EXPECT_THAT(labrun({"check"}), Exits(0, label));
  }
}

TEST_F(VersionCommand, MakesSinceAndUntilWork) {
  declare("echo Boost 1.81", R"("since": "1.81.0", "until": "1.82")");
  EXPECT_EQ(each(results(), "version") + " " + statuses(), "1.81 pass");
  declare("echo Boost 1.81", R"("since": "1.100")");
  EXPECT_THAT(labrun({"a"}).out, HasSubstr("needs Boost 1.100 or later"));
}

TEST_F(VersionCommand, ThatTellsNothingPutsItsProbesInError) {
  declare("echo 1.0; exit 3");
  EXPECT_THAT(labrun({"check"}), Exits(1, "could not tell the version of vm"));
  declare("echo unknown");
  EXPECT_THAT(labrun({"check"}), Exits(1, "printed no version"));
}

}  // namespace
}  // namespace labrun

// A build for each probe.
#include "support/workbench.hpp"

namespace labrun {
namespace {

// The "compiler" copies a shell script, notes that it did, and refuses one that holds the word BROKEN.
class Builds : public Workbench {
 protected:
  Builds() { compiler_starts_with(""); }

  void compiler_starts_with(std::string_view step) const {
    write_program("cc", fmt::format(R"(#!/bin/sh
cd {}
echo "${{1##*/}}" >>builds
{}
if grep -Hn BROKEN "$1"; then exit 1; fi
{{ echo '#!/bin/sh'; cat "$1"; }} >"$2" && chmod +x "$2"
)",
                                    shell_quote(home().native()), step));
  }

  void declare(std::string_view probes = "") const {
    write("lab.json", fmt::format(R"({{"runtimes": {{"cc": {{"build": ["./cc", "{{file}}", "{{out}}"],
      "files": ["*.src"]}}}}, "probes": {{{}}}}})",
                                  probes));
  }

  std::string builds() const { return read_file_or_empty(home() / "builds"); }
};

TEST_F(Builds, OneServesEveryAttemptAndCaseOfACommandAndNoLaterCommand) {
  declare(R"("a": {"cases": {"x": {"args": ["x"]}, "y": {"args": ["y"]}}})");
  write("probes/a.src", "echo $0 $1\n");
  write("probes/other.src", "");
  ASSERT_EQ(labrun({"bless", "a"}).status, 0);
  EXPECT_EQ(goldens(), (Files{{"a+x.txt", "<build>/a x\n"}, {"a+y.txt", "<build>/a y\n"}}));
  EXPECT_EQ(builds(), "a.src\n");
  write("probes/a.src", "echo edited\n");
  EXPECT_THAT(labrun({"check", "a"}), Exits(1, "+ edited"));
  EXPECT_TRUE(fs::is_empty(outside.path() / "tmp"));
}

TEST_F(Builds, SettlingDoesNotBuildAgain) {
  declare();
  write("probes/a.src", "echo pid $$\n");
  EXPECT_EQ(labrun({"bless", "--settle"}).status, 0);
  EXPECT_EQ(builds(), "a.src\n");
}

TEST_F(Builds, AProbeThatDoesNotCompileFailsAlone) {
  declare(R"("b": {"cases": {"x": {}, "y": {}}}, "c": {"serial": true}, "d": {"skip": "not today"})");
  for (const std::string id : {"a", "b", "c", "d"})
    write("probes/" + id + ".src", id == "b" ? "\nBROKEN\n" : "");
  EXPECT_THAT(labrun({"bless"}), Exits(1, "could not be built: cc exited with status 1"));
  EXPECT_EQ(goldens(), (Files{{"a.txt", ""}, {"c.txt", ""}}));
  EXPECT_EQ(statuses(), "pass error error pass skip");
  EXPECT_THAT(labrun({"check", "-j1"}), Exits(1, "<lab>/probes/b.src:2:BROKEN"));
  EXPECT_THAT(builds(), Not(HasSubstr("d.src")));
}

TEST_F(Builds, RunSideBySide) {
  declare();
  ASSERT_EQ(shell("mkfifo ~/meeting").status, 0);
  compiler_starts_with("case $1 in *a.src) echo >meeting ;; *) read -r _ <meeting ;; esac");
  for (const std::string id : {"a", "b"}) {
    write("probes/" + id + ".src", "");
    write("expected/" + id + ".txt", "");
  }
  EXPECT_EQ(statuses({"check", "-j2"}), "pass pass");
}

TEST_F(Builds, OneThatMakesNothingIsAnError) {
  declare();
  compiler_starts_with("exit 0");
  write("probes/a.src", "");
  EXPECT_THAT(labrun({"a"}), Exits(1, "cc wrote nothing to {out}"));
}

TEST_F(Builds, DiagnosticsAreTheOutputWhereTheBuildMustFail) {
  declare(R"("a": {"build_fails": true})");
  write("probes/a.src", "BROKEN here\n");
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(read("expected/a.txt"), "<lab>/probes/a.src:1:BROKEN here\n<exit 1>\n");
  write("probes/a.src", "echo fine\n");
  const auto before = snapshot();
  EXPECT_THAT(labrun({"check"}), Exits(1, "was built, although"));
  EXPECT_EQ(labrun({"bless", "--settle"}).status, 1);
  EXPECT_EQ(snapshot(), before);
}

TEST_F(Builds, ACommandMayRunWhatWasBuiltAndTheShownLineDoesBoth) {
  write("lab.json", R"({"runtimes": {"cc": {"build": ["./cc", "{file}", "{out}.sh"],
    "command": ["sh", "{out}.sh", "{id}"], "env": {"WHO": "{lab}"}, "files": ["*.src"]}}})");
  write("probes/a b.src", "echo \"$1\" \"${WHO##*/}\"\n");
  const auto run = labrun({"a b", "--show-command"});
  EXPECT_THAT(run.out, StartsWith("a b lab\n"));
  std::string_view line = std::string_view(run.out).substr(run.out.find("(t="));
  EXPECT_EQ(shell(std::string(take_until(line, '\n'))).out, "a b lab\n");
}

TEST_F(Builds, GccCompilesCAsCAndTakesFlags) {
  write("lab.json", R"({"runtimes": {"gcc": {"gcc": "any", "flags": ["-DWORD=\"flag\""]}}})");
  const std::string body =
      "int puts(const char*);\nint main(void) { puts(sizeof 'a' == 1 ? WORD : __DATE__); }\n";
  write("probes/c.c", body);
  write("probes/cxx.cpp", "extern \"C\" " + body);
  write("expected/c.txt", "Jan  1 1970\n");
  write("expected/cxx.txt", "flag\n");
  EXPECT_EQ(statuses(), "pass pass");
}

TEST_F(Builds, ASettingThatCouldHaveNoEffectIsRefused) {
  write("probes/a.src", "");
  for (const auto& [runtime, complaint] :
       Files{{R"("build": ["cc", "{file}"])", "must write to {out}"},
             {R"("command": ["{out}"])", "no \"build\" to make it"},
             {R"("build": ["cc", "{out}"], "command": ["sh", "{file}"])", "\"command\" has no {out}"},
             {R"("command": ["sh"], "flags": ["-e"])", "belongs to a runtime of a family"},
             {R"("gcc": "any", "build": ["g++", "{out}"], "flags": ["-O"])", "has no word {flags}"},
             {R"("command": ["sh"])", "which r runs with no build"}}) {
    write("lab.json",
          fmt::format(
              R"({{"runtimes": {{"r": {{{}, "files": ["*.src"]}}}}, "defaults": {{"build_fails": true}}}})",
              runtime));
    EXPECT_THAT(labrun({"list"}), AllOf(Exits(2, complaint), Exits(2, "lab.json:1:"))) << runtime;
  }
}

}  // namespace
}  // namespace labrun

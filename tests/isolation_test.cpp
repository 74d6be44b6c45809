// A probe's result depends on the lab and not on its user, and nothing of the user's is stored.
#include "support/workbench.hpp"

namespace labrun {
namespace {

class Isolation : public Workbench {
 protected:
  std::string output_of(const std::string& file, std::string_view script) const {
    write("probes/" + file, script);
    return results({"run", "probes/" + file})[0].value("output", "");
  }
};

TEST_F(Isolation, HomeAndTmpdirAreTheJobsOwnAndGoWithIt) {
  write(home() / ".toolrc", "the user's\n");
  const std::string script =
      "cat ~/.toolrc 2>/dev/null; echo spoilt >~/.toolrc; touch $TMPDIR/x; ls ~/.toolrc $TMPDIR/x";
  for (int run = 0; run < 2; ++run) EXPECT_EQ(output_of("a.sh", script), "<home>/.toolrc\n<tmpdir>/x\n");
  EXPECT_EQ(read(home() / ".toolrc"), "the user's\n");
  EXPECT_THAT(list_folder(outside.path() / "tmp"), IsEmpty());
}

TEST_F(Isolation, TheUsersHomeCanBeAskedForAndIsStillMasked) {
  write(home() / ".toolrc", "the user's\n");
  write("lab.json", R"({"defaults": {"pass_env": ["HOME"]}})");
  EXPECT_EQ(output_of("a.sh", "cat ~/.toolrc; echo ~/.toolrc"), "the user's\n<home>/.toolrc\n");
}

TEST_F(Isolation, TheUsersUmaskMakesNoDifference) {
  probe("a", "touch file; stat -c %a file");
  write("expected/a.txt", "644\n");
  for (const std::string mask : {"002", "077"})
    EXPECT_THAT(shell("umask " + mask + "; labrun"), Exits(0, "1 passed"));
}

TEST_F(Isolation, AShellScriptRunsOnTheProgramOfItsFirstLine) {
  EXPECT_EQ(output_of("a.sh", "#!/usr/bin/env bash\n[[ abc == a* ]] && echo yes\n"), "yes\n");
}

TEST_F(Isolation, ACommandIsLookedUpOnTheProbesPath) {
  install_program("tool", "#!/bin/sh\necho installed\n");
  write_program("build/tool", "#!/bin/sh\necho under test\n");
  write("lab.json", R"({"runtimes": {"tool": {"command": ["tool"], "files": ["*.in"]}},
                        "defaults": {"env": {"PATH": "{lab}/build:/usr/bin:/bin"}}})");
  EXPECT_EQ(output_of("a.in", ""), "under test\n");
}

TEST_F(Isolation, AChildPythonIsTheRuntimeAndItsPathIsMasked) {
  ASSERT_THAT(shell("python3 -m venv --without-pip ~/venv"), Exits(0, ""));
  const std::string minor = shell("python3 -c 'import sys; print(end=\"%d.%d\" % sys.version_info[:2])'").out;
  write("lab.json",
        Json{{"runtimes", {{"v", {{"python", minor}, {"path", home() / "venv/bin/python3"}}}}}}.dump());
  EXPECT_EQ(output_of("a.py",
                      "import os, sys\nprint(sys.executable)\n"
                      "os.system('python3 -c \"import sys; print(sys.prefix != sys.base_prefix)\"')\n"),
            "<interpreter>\nTrue\n");
}

TEST_F(Isolation, AProbeNamedLikeAStandardModuleBreaksNoOther) {
  write("probes/loop.py", "import asyncio\nprint('ready')\n");
  write("expected/loop.txt", "ready\n");
  write("probes/signal.py", "print('about signals')\n");
  EXPECT_THAT(labrun({"check", "loop"}), Exits(0, "1 passed"));
}

TEST_F(Isolation, StaleBytecodeBelowTheProbesIsNotRun) {
  write("probes/_lib/limits.py", "LIMIT = 1\n");
  write("probes/a.py", "from _lib import limits; print(limits.LIMIT)\n");
  ASSERT_EQ(
      shell("cd probes; touch -d @1700000000 _lib/limits.py; python3 a.py; sed -i s/1/2/ _lib/limits.py; "
            "touch -d @1700000000 _lib/limits.py; python3 a.py")
          .out,
      "1\n1\n");
  EXPECT_EQ(results({"run", "a"})[0]["output"], "2\n");
}

TEST_F(Isolation, ASecretThatIsLetThroughIsInNothingThatLabrunWrites) {
  environment.insert({{"API_TOKEN", "made-up/value+0123"},
                      {"DATABASE", "db://me:made-up-password@host/db"},
                      {"COLOUR", "green"}});
  write("lab.json", R"({"defaults": {"pass_env": ["API_TOKEN", "DATABASE", "COLOUR"]}})");
  write("probes/a.sh", "echo \"?key=$API_TOKEN made-up%2Fvalue%2B0123 $DATABASE $COLOUR\"\n");
  write("records/a.md", "<!-- labrun output a -->\n<!-- /labrun -->\n");
  for (const Arguments& command : {Arguments{"bless"}, {"record"}, {"site", "public"}})
    ASSERT_THAT(labrun(command), Exits(0, ""));
  EXPECT_EQ(read("expected/a.txt"),
            "?key=<secret API_TOKEN> <secret API_TOKEN> db://me:<secret DATABASE>@host/db green\n");
  write("probes/a.sh", "echo $API_TOKEN; exit 1\n");
  const auto run = labrun({"check", "--explain", "--json", "a.json", "--junit", "a.xml"});
  EXPECT_THAT(run, AllOf(Exits(1, "<secret API_TOKEN>"), Not(Exits(1, "made-up"))));
  for (const auto& [name, content] : snapshot())
    EXPECT_THAT(content, Not(ContainsRegex("value\\+0123|-password"))) << name;
}

TEST_F(Isolation, ASecretIsKnownInsideOtherValuesAndHoweverItIsQuoted) {
  const Files variables = {{"A_PASSWORD", "qz\\qz\"qz'qz"},
                           {"B_PASSWORD", "qzäqzöqz qzqz"},
                           {"C_TOKEN", "qzqzqzqz_0123456789_qzqz"},
                           {"D", "db://bob:qz@qz/qz@db/x"},
                           {"E", "https://qzqzqzqzqzqzqzqzqzqzqz@git/x"},
                           {"F", "host=db password=qzqzqz user=bob"},
                           {"G", "https://api/v1?api_key=qzqz12&page=2"},
                           {"USE_AUTH", "true"}};
  Json names;
  for (const auto& [name, value] : variables) names.push_back(name);
  environment.insert(variables.begin(), variables.end());
  write("lab.json", Json{{"defaults", {{"pass_env", names}, {"args", names}}}}.dump());
  const std::string output = output_of("a.py", R"(import json, os, sys, urllib.parse
for value in map(os.environ.get, sys.argv[1:]):
    print(value, repr(value), value.encode(), json.dumps(value), urllib.parse.quote_plus(value))
print(os.environ["C_TOKEN"][:14] + "...")
)");
  EXPECT_THAT(output, AllOf(Not(HasSubstr("qz")), HasSubstr("password=<secret F> user=bob"),
                            HasSubstr("\ntrue 'true'")));
}

TEST_F(Isolation, TheUsersHomeIsMaskedWhateverTouchesItAndWithPathsOff) {
  for (const char* settings : {"{}", R"({"defaults": {"masks": {"path": false}}})"}) {
    write("lab.json", settings);
    EXPECT_EQ(output_of("a.sh", fmt::format("echo -isystem{0}/x a{0}/x {0}...", home().native())),
              "-isystem<home>/x a<home>/x <home>...\n");
  }
}

TEST_F(Isolation, AFailedPrepareNamesNoPathAndNoSecret) {
  environment["API_TOKEN"] = "made-up-value";
  write("lab.json", R"({"runtimes": {"r": {"command": ["sh", "{file}"], "files": ["*.sh"],
                                           "prepare": ["sh", "-c", "echo $PWD $HOME $API_TOKEN; exit 1"]}}})");
  probe("a", "");
  EXPECT_THAT(labrun({"--junit", "-"}).out, AllOf(HasSubstr("&lt;lab&gt; &lt;home&gt; &lt;secret"),
                                                  Not(HasSubstr(outside.path().native()))));
}

TEST_F(Isolation, CopyCanNameWhatPrepareMakesAndABadCopyFailsAlone) {
  write("lab.json",
        R"({"runtimes": {"r": {"command": ["sh", "{file}"], "files": ["*.sh"], "prepare": ["touch", "made"]}},
                        "probes": {"a": {"copy": ["made", "data"]}, "b": {"copy": ["never"]}}})");
  write("data/input", "");
  fs::create_symlink("gone", root / "data/latest");
  for (const std::string id : {"a", "b", "c"}) {
    probe(id, "find . -type f | sort");
    write("expected/" + id + ".txt", id == "a" ? "./data/input\n./made\n" : "");
  }
  EXPECT_EQ(statuses(), "pass error pass");
}

}  // namespace
}  // namespace labrun

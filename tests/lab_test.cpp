// Finding a lab, reading its lab.json, and selecting its probes.
#include "support/workbench.hpp"

namespace labrun {
namespace {

using namespace std::string_literals;

class LabFolder : public Workbench {
 protected:
  std::string listed(Arguments arguments = {}) const {
    arguments.insert(arguments.begin(), {"list", "--json", "-"});
    const auto run = labrun(arguments);
    return run.status == 0 ? each(run.json()["probes"], "id") : run.err;
  }

  void expect_refusals(const Files& complaints) const {
    probe("a", "");
    for (const auto& [settings, complaint] : complaints) {
      write("lab.json", settings);
      EXPECT_THAT(labrun({}), AllOf(Exits(2, "lab.json"), Exits(2, complaint))) << settings.substr(0, 200);
    }
    EXPECT_EQ(runs_of("a"), 0);
  }
};

TEST_F(LabFolder, IsFoundUpwardOrNamed) {
  probe("deep/a", "");
  write("expected/deep/a.txt", "");
  EXPECT_THAT(shell("cd probes/deep && labrun && labrun a.sh && labrun ."), Exits(0, "1 passed"));
  EXPECT_THAT(shell("cd ../tmp && labrun --lab ../lab"), Exits(0, "1 passed"));
  EXPECT_THAT(labrun({"--lab", "expected"}), Exits(2, "is not a lab"));
}

TEST_F(LabFolder, NeedsNoSettingsAndLeavesHelpersOut) {
  for (const char* file : {"a.py", "b.sh", "c.js", "notes.md", "_helper.py", ".hidden.sh", "_lib/x.sh"}) {
    write("probes/"s + file, "");
  }
  write_program("probes/d", "#!/bin/sh\n");
  const Json report = labrun({"list", "--json", "-"}).json();
  Arguments takers;
  for (const auto& entry : report["probes"]) takers.push_back(entry["runtimes"][0]);
  EXPECT_EQ(each(report["probes"], "id"), "a b c d");
  EXPECT_THAT(takers, ElementsAre("python3", "sh", "node", "exec"));
  EXPECT_THAT(labrun({"list"}), Exits(0, "no runtime takes probes/notes.md"));
}

TEST_F(LabFolder, ScriptsCanStayWhereTheyAre) {
  write("lab.json", R"({"probes_dir": ".", "expected_dir": "out/gold", "exclude": ["setup.*", "vendor"]})");
  for (const char* file : {"a.sh", "sub/b.sh", "setup.py", "vendor/c.sh"}) write(file, "echo hi\n");
  EXPECT_EQ(listed(), "a sub/b");
  EXPECT_EQ(labrun({"bless"}).status, 0);
  EXPECT_EQ(read("out/gold/sub/b.txt"), "hi\n");
}

TEST_F(LabFolder, UnsoundNamesAreRefused) {
  probe("a", "");
  for (const auto& [file, complaint] : Files{{"a.py", "both have the id \"a\""},
                                             {"b@c.sh", "no @"},
                                             {"b\xff.sh", "must be UTF-8"},
                                             {"b\tc.sh", "no control character"},
                                             {"kept.rb", "no runtime takes it"}}) {
    write("expected/kept.txt", "");
    write("probes/" + file, "");
    EXPECT_THAT(labrun({}), Exits(2, complaint));
    fs::remove(root / "probes" / file);
  }
}

TEST_F(LabFolder, SelectorsAreIdsPathsFoldersGlobsAndPrefixes) {
  for (const char* id :
       {"01_cancel", "02_finally", "02_finally_more", "asio/02_finally", "asio/deep/04_shield"}) {
    probe(id, "");
  }
  for (const auto& [selector, ids] : Files{{"02_finally", "02_finally"},
                                           {"01", "01_cancel"},
                                           {"asio/02", "asio/02_finally"},
                                           {"probes/01_cancel.sh", "01_cancel"},
                                           {root / "probes/01_cancel.sh", "01_cancel"},
                                           {"asio", "asio/02_finally asio/deep/04_shield"},
                                           {"./probes/asio/deep/", "asio/deep/04_shield"},
                                           {"*finally", "02_finally"},
                                           {"asio/*", "asio/02_finally"},
                                           {"asio/**", "asio/02_finally asio/deep/04_shield"},
                                           {"**/02_finally", "02_finally asio/02_finally"},
                                           {"0[!2]*", "01_cancel"}}) {
    EXPECT_EQ(listed({selector}), ids) << selector;
  }
  EXPECT_EQ(listed({"01", "01_cancel", "01*"}), "01_cancel");
  EXPECT_THAT(labrun({"02"}), Exits(2, "ambiguous: it begins 02_finally, 02_finally_more"));
  EXPECT_THAT(labrun({"01_cancle"}), Exits(2, "did you mean \"01_cancel\"?"));
  EXPECT_THAT(labrun({"01", "z*"}), Exits(2, "no probe matches \"z*\""));
  EXPECT_THAT(labrun({"bless", ""}), Exits(2, "an argument is empty"));
}

TEST_F(LabFolder, LeftoverGoldensAreReportedAndKept) {
  declare_shells({"one", "absent"}, R"("exclude": ["resting.sh"])");
  probe("a", "");
  probe("resting", "");
  for (const char* name : {"a", "a@absent", "a@dropped", "renamed", "resting"}) {
    write("expected/"s + name + ".txt", name == "a"s ? "" : "other\n");
  }
  const auto before = snapshot();
  for (const char* command : {"check", "list", "bless"}) {
    const auto run = labrun({command});
    EXPECT_EQ(run.status, command == "check"s ? 2 : 0);
    EXPECT_THAT(run.out,
                AllOf(HasSubstr("stale: expected/a@dropped.txt"), HasSubstr("stale: expected/renamed.txt")));
    EXPECT_EQ(occurrences(run.out, "stale: "), 2);
  }
  EXPECT_EQ(snapshot(), before);
}

TEST_F(LabFolder, LaterSettingsWin) {
  write("lab.json", R"({"defaults": {"env": {"A": "default", "B": "default", "C": "default"}},
                        "probes": {"a": {"env": {"A": "id", "B": "id"}}, "*": {"env": {"A": "glob"}}}})");
  probe("a", "echo $A $B $C");
  EXPECT_THAT(labrun({"a"}).out, StartsWith("glob id default\n"));
}

TEST_F(LabFolder, AMistakeHasItsPlaceAndTheNearestName) {
  expect_refusals({
      {"{\n\"probes\": {\"a\": {\n\"timout\": 1}}}",
       R"(lab.json:3: probes.a.timout: unknown setting "timout"; did you mean "timeout"?)"},
      {R"({"default": {}})", R"(did you mean "defaults"?)"},
      {R"({"defaults": {"masks": {"timeing": false}}})", R"(did you mean "timing"?)"},
      {R"({"defaults": {"clock": "fats"}})", R"(did you mean "fast"?)"},
      {R"({"defaults": {"runtimes": ["nod"]}})", R"(did you mean "node"?)"},
      {R"({"defaults": {"cases": {"x": {"arg": []}}}})", R"(did you mean "args"?)"},
      {R"({"runtimes": {"x": {"comand": ["sh"]}}})", R"(did you mean "command"?)"},
      {R"({"primary": "python"})", R"(did you mean "python3"?)"},
      {R"({"probes": {"aa": {}}})", R"("aa" matches no probe; did you mean "a"?)"},
      {R"({"probes": {"z*": {}}})", "matches no probe"},
      {R"({"probes_dir": "gone"})", "there is no folder"},
  });
}

TEST_F(LabFolder, WrongValuesAreRefused) {
  expect_refusals({
      {"[]", "must be an object"},
      {R"({"defaults": {"timeout": "1"}})", "defaults.timeout: must be a number, not a string"},
      {R"({"defaults": {"timeout": 0}})", "above 0"},
      {R"({"defaults": {"timeout": 1e99}})", "up to"},
      {R"({"defaults": {"exit": 256}})", "from 0 to 255"},
      {R"({"defaults": {"exit": []}})", "at least one"},
      {R"({"defaults": {"serial": 1}})", "true or false"},
      {R"({"defaults": {"since": "3.x"}})", "is not a version"},
      {R"({"defaults": {"env": {"A=B": ""}}})", "cannot name a variable"},
      {R"({"defaults": {"args": ["a\u0000b"]}})", "NUL"},
      {R"({"defaults": {"copy": ["gone"]}})", "the lab has no \"gone\""},
      {R"({"defaults": {"unordered": ["("]}})", "defaults.unordered: bad regular expression"},
      {R"({"defaults": {"replace": [{"match": "a"}]}})", "needs both"},
      {R"({"defaults": {"replace": [{"match": "a", "with": "\\1"}]}})", "replace.with"},
      {R"({"defaults": {"replace": [{"match": "a", "with": "\n"}]}})", "one line"},
      {R"({"defaults": {"runtimes": ["node"]}})", "none of these takes probes/a.sh"},
      {R"({"runtimes": {"x": {"python": 3.10}}})", "must be a string"},
      {R"({"runtimes": {"x": {"command": "sh {file}", "files": ["*"]}}})", "not a shell string"},
      {R"({"runtimes": {"x": {"command": ["sh"]}}})", "needs \"files\""},
      {R"({"runtimes": {"x": {"python": "3.13", "packages": ["--pre"]}}})", "is not like"},
  });
}

TEST_F(LabFolder, NoNameLeadsOutOfItsFolder) {
  for (const std::string name : {"../x", "/x", "a/../../x", "..", "", "a@b", "a\\\\b", "a\\nb"}) {
    expect_refusals(
        {{R"({"runtimes": {")" + name + R"(": {"command": ["sh"], "files": ["*"]}}})", "cannot be a name"},
         {R"({"defaults": {"cases": {")" + name + R"(": {}}}})", "cannot be a name"}});
  }
  expect_refusals({{R"({"defaults": {"copy": ["probes/../../home"]}})", "inside the lab"},
                   {R"({"defaults": {"copy": [")" + home().string() + R"("]}})", "inside the lab"}});
}

TEST_F(LabFolder, SettingsPastTheLimitsAreRefused) {
  expect_refusals({{"{}" + std::string(mebibyte, ' '), "larger than the limit of 1 MiB"},
                   {std::string(mebibyte - 1, '['), "nested deeper than the limit"}});
}

TEST_F(LabFolder, SettingsReadTheSameHoweverTheyAreSaved) {
  const std::string plain = "{\n  // почему\n  \"defaults\": {\"args\": [\"да\"]} /* so */\n}";
  probe("a", "echo $1");
  write("expected/a.txt", "да\n");
  for (const std::string& saved :
       {plain, "\ufeff" + plain, replace_all(plain, "\n", "\r\n") + "\r\n", replace_all(plain, "\n", "\r"),
        "\n\n" + replace_all(plain, "\n", " \t\n\n"), plain + " // the end"}) {
    write("lab.json", saved);
    EXPECT_THAT(labrun({}), Exits(0, "1 passed")) << saved;
  }
}

TEST_F(LabFolder, SettingsThatAreNotJsonGetTheCause) {
  expect_refusals({
      {"", "is empty"},
      {"{\r\n\"defaults\": {},\r\n}", "lab.json:3"},
      {R"({"exclude": ["a",]})", "no comma before a closing bracket"},
      {"{“defaults”: {}}", "curly quote"},
      {"{\u00a0}", "no-break space"},
      {R"({"defaults": {"unordered": ["\d"]}})", "backslash"},
      {R"({"defaults": {}, "defaults": {}})", "duplicate key"},
      {"\xff\xfe{\0}\0"s, "UTF-16"},
      {"{\0}\0"s, "save it as UTF-8"},
      {"{\"exclude\": [\"\xe4\xe0\"]}", "UTF-8"},
      {"{} {}", "lab.json:1"},
      {"{", "lab.json:1"},
  });
}

}  // namespace
}  // namespace labrun

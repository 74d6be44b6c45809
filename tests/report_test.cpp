// JSON, JUnit, GitHub's annotations and summary, and the terminal.
#include <pugixml.hpp>

#include "support/workbench.hpp"

namespace labrun {
namespace {

using namespace std::string_literals;

class Report : public Workbench {
 protected:
  // Each probe is named for its status on "one", and is missing on "absent".
  Report() {
    declare_shells({"one", "absent"});
    for (const auto& [id, script] :
         Files{{"pass", "echo a; echo b"}, {"fail", "echo a; echo 100%"}, {"error", "echo why; exit 3"}}) {
      probe(id, script);
      write("expected/" + id + ".txt", "a\nb\n");
    }
    probe("new", "");
  }

  pugi::xml_document junit(Arguments arguments = {"--allow-missing"}) const {
    arguments.insert(arguments.end(), {"--junit", "-"});
    const std::string text = labrun(arguments).out;
    // pugixml reads much that is not XML, so Python's strict parser has the last word.
    write(home() / "junit.xml", text);
    EXPECT_THAT(shell("python3 -c 'import sys, xml.dom.minidom as m; m.parse(sys.stdin)' <~/junit.xml"),
                Exits(0, ""));
    pugi::xml_document document;
    document.load_string(text.c_str());
    return document;
  }

  std::string on_terminal(const std::string& command) const {
    return shell("TERM=xterm script -qec " + shell_quote(command) + " /dev/null").out;
  }
};

TEST_F(Report, JsonHasEachResultInPlanOrder) {
  EXPECT_THAT(labrun({"--json", "out/report.json"}), Exits(2, "1 passed"));
  const Json report = Json::parse(read("out/report.json"));
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(each(report["results"], "status"), "error missing fail missing new missing pass missing");
  const Json& failed = report["results"][2];
  EXPECT_EQ(Json({failed["probe"], failed["runtime"], failed["version"], failed["clock"]}),
            Json({"fail", "one", "", "real"}));
  EXPECT_GT(failed["seconds"], 0);
  EXPECT_THAT(failed["diff"], HasSubstr("+ 100%"));
}

TEST_F(Report, OneOnStdoutHasItToItself) {
  environment["GITHUB_ACTIONS"] = "true";
  for (const char* command : {"run", "check", "list"}) {
    EXPECT_TRUE(Json::accept(labrun({command, "fail", "--json", "-", "--color", "always"}).out)) << command;
  }
  EXPECT_THAT(labrun({"--junit", "-"}).out, AllOf(StartsWith("<?xml"), testing::EndsWith("</testsuites>\n")));
}

TEST_F(Report, OneThatCannotBeWrittenIsNoPass) {
  EXPECT_THAT(labrun({"check", "pass", "--junit", "lab.json/report.xml"}), Exits(2, "cannot write"));
}

TEST_F(Report, JunitCountsEachKind) {
  const auto totals = [&](const Arguments& arguments) {
    const auto document = junit(arguments);
    Arguments counts;
    for (const char* name : {"tests", "failures", "errors", "skipped"}) {
      counts.emplace_back(document.child("testsuites").attribute(name).value());
    }
    return join(counts, " ");
  };
  EXPECT_EQ(totals({"--allow-missing"}), "8 2 1 4");
  EXPECT_THAT(junit().select_node("//testcase[@name='fail']/failure").node().text().get(),
              HasSubstr("+ 100%"));
  EXPECT_EQ(totals({}), "8 2 5 0");
}

TEST_F(Report, JunitOfAnEmptyShardHasASuite) {
  EXPECT_TRUE(junit({"--shard", "9/9"}).child("testsuites").child("testsuite"));
}

TEST_F(Report, JunitNamesAStandIn) {
  install_program("python3.90", python_posing_as("3.90.2"));
  write("lab.json", R"({"runtimes": {"py": {"python": "3.90.1"}}})");
  fs::remove_all(root / "expected");
  write("probes/a.py", "");
  write("expected/a.txt", "");
  EXPECT_THAT(junit().select_node("//testcase/system-out").node().text().get(),
              AllOf(HasSubstr("3.90.1"), HasSubstr("3.90.2")));
}

TEST_F(Report, AnyBytesBlessAndPassAndLeaveTheReportsReadable) {
  const std::string id = "<odd> & \"so\"";
  probe_printing(id, "\xff\xc0\0\x1b[31m]]>&<b>\xef\xbf\xbe\r\n"s);
  write("expected/" + id + ".txt", "\xfe\x01]]>\n");
  EXPECT_EQ(statuses({"check", id}), "fail missing");
  EXPECT_THAT(junit().select_node("//failure").node().text().get(), HasSubstr("<0x1b>[31m]]>&<b>"));
  ASSERT_EQ(labrun({"bless", id}).status, 0);
  EXPECT_EQ(statuses({"run", id}), "pass missing");
}

TEST_F(Report, GithubGetsAnnotationsAndASummary) {
  write("expected/gone.txt", "");
  EXPECT_THAT(labrun({}).out, Not(HasSubstr("::")));
  write(home() / "summary", "earlier\n");
  environment.insert({{"GITHUB_ACTIONS", "true"},
                      {"GITHUB_WORKSPACE", outside.path()},
                      {"GITHUB_STEP_SUMMARY", home() / "summary"}});
  const std::string out = labrun({}).out;
  EXPECT_THAT(out, ContainsRegex("\n::error file=lab/expected/fail.txt,line=2,title=[^\n]*%0A\\+ 100%25\n"));
  EXPECT_THAT(out, HasSubstr("\n::error file=lab/probes/error.sh,"));
  EXPECT_THAT(out, HasSubstr("\n::warning file=lab/expected/gone.txt,"));
  EXPECT_EQ(occurrences(out, "::error"), 3);
  EXPECT_THAT(read(home() / "summary"), AllOf(StartsWith("earlier\n"), HasSubstr("1 passed, 1 failed"),
                                              HasSubstr("+ 100%"), HasSubstr("not checked: absent")));
}

TEST_F(Report, OnGithubAProbesTextStaysText) {
  probe_printing("fail", "::warning::mine\n  ::group::mine\n##[error]mine\n```\n");
  environment.insert({{"GITHUB_ACTIONS", "true"}, {"GITHUB_STEP_SUMMARY", home() / "summary"}});
  const std::string out = "\n" + labrun({"fail"}).out;
  const std::string log = out.substr(0, out.find("\n::error file="));
  EXPECT_THAT(log, AllOf(HasSubstr("mine"), Not(ContainsRegex("\n *::")), Not(HasSubstr("##["))));
  EXPECT_THAT(read(home() / "summary"), HasSubstr("\n````diff\n"));
}

TEST_F(Report, OnGithubAReportOnStdoutAndAComplaintHoldNoCommand) {
  probe_printing("fail", "##[error]mine\n");
  environment["GITHUB_ACTIONS"] = "true";
  for (const char* flag : {"--junit", "--json"}) EXPECT_THAT(labrun({flag, "-"}).out, Not(HasSubstr("##[")));
  EXPECT_THAT(junit().select_node("//failure").node().text().get(), HasSubstr("##[error]mine"));
  EXPECT_THAT(labrun({"check", "##[error]mine"}).err, AllOf(HasSubstr("mine"), Not(HasSubstr("##["))));
}

TEST_F(Report, TheSummaryStaysWithinGithubsLimitForAStep) {
  for (int i = 0; i < 30; ++i) {
    probe(std::to_string(i), "seq 1000");
    write(fmt::format("expected/{}.txt", i), "");
  }
  const std::size_t taken = mebibyte - 8000;
  write(home() / "summary", std::string(taken, 'x'));
  environment.insert({{"GITHUB_ACTIONS", "true"}, {"GITHUB_STEP_SUMMARY", home() / "summary"}});
  labrun({});
  EXPECT_THAT(fs::file_size(home() / "summary"), AllOf(testing::Gt(taken), testing::Le(mebibyte)));
}

TEST_F(Report, APipeGetsPlainText) {
  environment["TERM"] = "xterm";
  EXPECT_THAT(labrun({}).out, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\r"))));
  EXPECT_THAT(labrun({"--color", "always"}).out, AllOf(HasSubstr("\x1b[1;31m"), Not(HasSubstr("\r"))));
}

TEST_F(Report, ATerminalGetsColourUnlessItIsTurnedOff) {
  const auto colour = ContainsRegex("\x1b\\[[0-9;]+m");
  probe("fail", "echo a; echo one new word");
  write("expected/fail.txt", "a\none old word\n");
  EXPECT_THAT(on_terminal("labrun"), ContainsRegex("\\+ one \x1b\\[0m\x1b\\[[0-9;]*7mnew\x1b"));
  for (const char* command : {"NO_COLOR=1 labrun", "labrun --color never", "TERM=dumb labrun"}) {
    EXPECT_THAT(on_terminal(command), AllOf(HasSubstr("1 passed"), Not(colour))) << command;
  }
  EXPECT_THAT(on_terminal("NO_COLOR=1 labrun --color always"), colour);
}

TEST_F(Report, ATerminalGetsOneProgressLineThatFitsAndIsErased) {
  probe(std::string(70, 'w'), "");
  const std::string erase = "\r\x1b[K";
  const std::string out = on_terminal("stty cols 50; NO_COLOR=1 labrun -j1");
  std::size_t shown = 0;
  for (const auto line : split_lines(out)) {
    // What is left of a line is what follows its last erasure.
    const std::string parts = replace_all(line, erase, "\n");
    auto states = split_lines(parts);
    EXPECT_THAT(states.back(), Not(ContainsRegex("\\[[0-9]+/10\\]")));
    states.pop_back();
    for (const auto state : states) EXPECT_LT(state.size(), 50);
    shown += states.size();
  }
  EXPECT_GE(shown, 5);
}

}  // namespace
}  // namespace labrun

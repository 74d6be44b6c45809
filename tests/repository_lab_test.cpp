// What the commands say of the repository's own lab, on its pinned runtimes.
#include <boost/version.hpp>

#include "base/environment.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class RepositoryLab : public Workbench {
 protected:
  void SetUp() override {
    root = LABRUN_SOURCE_DIR;
    environment["PATH"] = environment_variable("PATH");
    environment["HOME"] = home_folder();
    environment["XDG_DATA_HOME"] = data_home();
    environment["XDG_CACHE_HOME"] = environment["XDG_STATE_HOME"] = home();
    const Json report = labrun({"runtimes", "--json", "-"}).json();
    for (const auto& runtime : report["runtimes"]) {
      if (runtime["state"] != "found" && !under_ci()) GTEST_SKIP() << runtime["problem"];
    }
  }

  Json matrix(const std::string& selector) const {
    return labrun({"matrix", selector, "--format", "json"}).json();
  }
};

TEST_F(RepositoryLab, TheVersionMatrixHasSevenDivergingRowsAndSeventeenIdentical) {
  const Json report = matrix("version_matrix");
  EXPECT_EQ(report["columns"].size(), 5);
  EXPECT_EQ(report["diverging"].size(), 7);
  EXPECT_EQ(report["identical"].size(), 17);
}

TEST_F(RepositoryLab, TheNestedGroupHangsBefore313Only) {
  const Json report = matrix("09");
  ASSERT_EQ(report["columns"], Json({"3.11", "3.12", "3.13", "3.14", "3.15"}));
  ASSERT_THAT(report["diverging"], Not(IsEmpty()));
  for (const auto& row : report["diverging"]) {
    const Json& before = row["values"][0];
    const Json& after = row["values"][2];
    EXPECT_EQ(row["values"], Json({before, before, after, after, after}));
  }
}

TEST_F(RepositoryLab, TheOverviewPartsPythonsAndNodesWhereTheyChanged) {
  const Json report =
      labrun({"matrix", "--overview", "09", "node/01", "node/version_drift", "--format", "json"}).json();
  EXPECT_EQ(report["probes"], R"([
    {"probe": "09_nested_taskgroup_hang", "groups": [["3.11", "3.12"], ["3.13", "3.14", "3.15"]]},
    {"probe": "node/01_cancellederror_is_baseexception", "groups": [["node18", "node20", "node22", "node24"]]},
    {"probe": "node/version_drift", "groups": [["node18", "node20"], ["node22"], ["node24"]]}])"_json);
}

// A table joins sections by their titles, so one that is worded otherwise would drop out of it.
TEST_F(RepositoryLab, OtherRuntimesAnswerEverySectionOfTheAsyncioProbe) {
  for (const char* id : {"trio/02_finally_budget", "anyio/02_finally_budget", "node/02_finally_budget",
                         "node/03_timeout_vs_wait_for", "node/04_shield", "node/05_taskgroup_cancellation"}) {
    const std::string questions = read(fmt::format("expected/{}.txt", fs::path(id).filename().string()));
    const std::string answers = read(fmt::format("expected/{}.txt", id));
    ASSERT_THAT(questions, HasSubstr("\n== 4. "));
    for (const auto line : split_lines(questions)) {
      if (line.starts_with("== ")) {
        EXPECT_THAT(answers, HasSubstr(std::string(line) + "\n")) << id;
      }
    }
  }
}

TEST_F(RepositoryLab, TheAsioRuntimeTellsTheVersionOfBoost) {
  const Json result = results({"check", "asio/01"})[0];
  EXPECT_EQ(result["status"], "pass");
  EXPECT_THAT(result["version"].get<std::string>(), StartsWith(replace_all(BOOST_LIB_VERSION, "_", ".")));
}

TEST_F(RepositoryLab, ACitationGivesTheLineInTheReleaseThatItNames) {
  const fs::path article = home() / "a.md";
  std::map<std::string, std::string> cited;
  const Json report = labrun({"runtimes", "--json", "-"}).json();
  for (const auto& runtime : report["runtimes"]) {
    const std::string name = runtime["name"];
    if (name != "3.13" && name != "3.14") continue;
    write(article,
          "See <!-- labrun cite asyncio/tasks.py \"def uncancel(\" runtime=" + name + " --><!-- /labrun -->");
    ASSERT_THAT(labrun({"record", article}), Exits(0, "UPDATED"));
    const std::string source = runtime["stdlib"].get<std::string>() + "/asyncio/tasks.py";
    cited[name] = trim(shell("grep -nF 'def uncancel(' " + shell_quote(source) + " | cut -d: -f1").out);
    EXPECT_THAT(read(article), HasSubstr("`asyncio/tasks.py:" + cited[name] + "`"));
  }
  EXPECT_NE(cited["3.13"], cited["3.14"]);
}

}  // namespace
}  // namespace labrun

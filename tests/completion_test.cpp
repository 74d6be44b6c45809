#include <fmt/format.h>

#include "base/strings.hpp"
#include "support/sandbox.hpp"

namespace labrun {
namespace {

class Completion : public Sandbox {
 protected:
  Completion() {
    write("lab.json", R"({"runtimes": {"my shell": {"command": ["sh", "{file}"], "files": ["**.sh"]}}})");
    for (const char* id : {"02_budget", "asio/04_shield", "two words", "it's $(x)", "a:b=c", "отмена"}) {
      write(fmt::format("probes/{}.sh", id), "");
    }
    write("other lab/probes/elsewhere.sh", "");
    write("report.xml", "");
  }

  std::string offered(const std::string& line) const { return labrun({"__complete", "fish", line}).out; }
};

class InShell : public Completion, public testing::WithParamInterface<const char*> {};

TEST_P(InShell, TabCompletesToTheArgumentThatWasMeant) {
  const std::vector<std::pair<std::string, Arguments>> cases = {
      {"labrun ble", {"bless"}},
      {"labrun 02", {"02_budget"}},
      {"labrun check asi", {"check", "asio/04_shield"}},
      {"labrun tw", {"two words"}},
      {R"(labrun two\ w)", {"two words"}},
      {"labrun 'two w", {"two words"}},
      {"labrun \"it", {"it's $(x)"}},
      {"labrun it", {"it's $(x)"}},
      {"labrun a:b", {"a:b=c"}},
      {"labrun от", {"отмена"}},
      {"labrun check --fail-", {"check", "--fail-fast"}},
      {"labrun --clock f", {"--clock", "fast"}},
      {"labrun check --clock=r", {"check", "--clock=real"}},
      {"labrun 02 --runtime ", {"02", "--runtime", "my shell"}},
      {"labrun runtimes i", {"runtimes", "install"}},
      {"labrun runtimes install m", {"runtimes", "install", "my shell"}},
      {"labrun help ma", {"help", "matrix"}},
      {"labrun check --junit rep", {"check", "--junit", "report.xml"}},
      {"labrun check --junit=rep", {"check", "--junit=report.xml"}},
      {"labrun run probes/02", {"run", "probes/02_budget.sh"}},
      {"labrun --lab 'other lab' el", {"--lab", "other lab", "elsewhere"}},
      {"labrun list --lab ot", {"list", "--lab", "other lab"}},
  };
  std::string command =
      fmt::format("timeout 120 python3 {0}/tests/support/press_tab.py {1} {0}/packaging/completion",
                  shell_quote(LABRUN_SOURCE_DIR), GetParam());
  for (const auto& [typed, meant] : cases) command += " " + shell_quote(typed);
  const auto run = shell(command);
  ASSERT_EQ(run.status, 0) << run;
  std::vector<Arguments> completed = run.json();
  // Shells differ on whether a folder keeps its slash.
  if (std::string& folder = completed.back().back(); folder.ends_with('/')) folder.pop_back();
  for (std::size_t i = 0; i < cases.size(); ++i)
    EXPECT_EQ(completed.at(i), cases[i].second) << cases[i].first;
}

INSTANTIATE_TEST_SUITE_P(Completion, InShell, testing::Values("bash", "zsh", "fish"));

TEST_F(Completion, OffersOnlyWhatTheCommandTakes) {
  EXPECT_THAT(offered("labrun bless --"), testing::AllOf(HasSubstr("--prune\t"), Not(HasSubstr("--shard"))));
  EXPECT_EQ(offered("labrun 02 ble"), "files\n");
  EXPECT_EQ(offered("labrun bisect 02"), "words\n02_budget\n");
  EXPECT_EQ(offered("labrun bisect 02 "), "words\n");
  EXPECT_EQ(offered("labrun -j "), "words\n");
}

TEST_F(Completion, BrokenLabStillCompletesCommands) {
  write("lab.json", "{");
  const auto run = labrun({"__complete", "bash", "labrun ble"});
  EXPECT_EQ(run.out + run.err, "words\nss\n");
}

TEST_F(Completion, OutsideALabOnlyRunOffersTheBundledProbes) {
  root = outside.path() / "home";
  EXPECT_EQ(offered("labrun asio/04"), "words\nasio/04_shield\n");
  EXPECT_EQ(offered("labrun bless asio/04"), "files\n");
}

}  // namespace
}  // namespace labrun

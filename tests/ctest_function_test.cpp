// labrun_add_tests(), used from a real CMake project.
#include <fmt/format.h>

#include "base/strings.hpp"
#include "support/sandbox.hpp"

namespace labrun {
namespace {

class CTestFunction : public Sandbox {
 protected:
  void configure(std::string_view arguments) const {
    write("CMakeLists.txt",
          fmt::format("cmake_minimum_required(VERSION 3.22)\nproject(user NONE)\n"
                      "enable_testing()\nfind_package(labrun REQUIRED)\nlabrun_add_tests({})\n",
                      arguments));
    const auto run =
        shell("cmake -G Ninja -B build -Dlabrun_DIR=" + shell_quote(LABRUN_SOURCE_DIR "/packaging/cmake"));
    ASSERT_EQ(run.status, 0) << run;
  }

  void add_probe(const std::string& lab, const std::string& id) const {
    write(lab + "/probes/" + id + ".sh", "echo right\n");
    write(lab + "/expected/" + id + ".txt", "right\n");
  }

  Finished ctest(const std::string& arguments = "") const {
    return shell("ctest --test-dir build --output-on-failure " + arguments);
  }
};

TEST_F(CTestFunction, EachProbeIsATestWhateverItsName) {
  const Arguments ids = {"-dash", "a", "a b/c", "q\"${x}\\", "x;y[", "ёж"};
  for (const auto& id : ids) add_probe("my lab", id);
  write("my lab/lab.json", R"({"probes": {"a": {"serial": true}}})");
  configure(R"(LAB "my lab" PREFIX lab: ARGS --clock real PROPERTIES LABELS golden)");

  Arguments names;
  const auto listing = ctest("--show-only=json-v1 -L golden").json();
  for (const auto& test : listing["tests"]) {
    names.push_back(replace_all(test["name"].get<std::string>(), "lab:", ""));
    EXPECT_EQ(contains(test["properties"].dump(), "RUN_SERIAL"), test["name"] == "lab:a");
  }
  EXPECT_EQ(names, ids);
  EXPECT_THAT(ctest("-j4"), Exits(0, "0 tests failed out of 6"));
}

TEST_F(CTestFunction, NewProbeNeedsNoNewConfigurationAndFailsWithItsDiff) {
  add_probe(".", "a");
  configure("");
  add_probe(".", "b");
  write("probes/b.sh", "echo 'labrun: nothing ran: every probe was skipped'\n");
  const auto run = ctest();
  EXPECT_THAT(run, Exits(8, "labrun/b (Failed)"));
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("- right"), HasSubstr("1 tests failed out of 2")));
}

TEST_F(CTestFunction, ASkippedProbeIsASkipAndAMissingRuntimeAFailure) {
  add_probe(".", "a");
  write("lab.json", R"({"runtimes": {"gone": {"command": ["no-such-program"], "files": ["*.sh"]}}})");
  configure("");
  EXPECT_THAT(ctest(), Exits(8, "labrun/a (Failed)"));
  write("lab.json", R"({"defaults": {"skip": "not today"}})");
  EXPECT_THAT(ctest(), Exits(0, "labrun/a (Skipped)"));
}

TEST_F(CTestFunction, EmptyOrBrokenLabFailsAndSaysWhy) {
  write("lab.json", "{}");
  configure("");
  EXPECT_THAT(ctest(), Exits(8, "there are no probes"));
  add_probe(".", "a");
  write("lab.json", R"({"defaults": {"timout": 1}})");
  EXPECT_THAT(ctest(), Exits(8, "timout"));
}

}  // namespace
}  // namespace labrun

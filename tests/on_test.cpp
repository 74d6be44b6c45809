// --on: other runtimes than the lab's, and files that are in no lab.
#include "support/channel.hpp"

namespace labrun {
namespace {

constexpr const char* prints_release = "import os; print('release', os.environ.get('RELEASE'))\n";

class On : public Channel {
 protected:
  On() { offer({"3.90.0", "3.91.1", "3.91.10", "3.91.11rc1", "3.93.2", "3.94.0"}); }

  Json columns(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"matrix", "--format", "json"});
    const auto run = labrun(arguments);
    EXPECT_EQ(run.status, 0) << run;
    return run.json()["columns"];
  }
};

TEST_F(On, AFileOfAnotherFamilyIsRefused) {
  write("a.rb", "print(1)\n");
  EXPECT_THAT(labrun({"run", "a.rb", "--on", "python"}), Exits(2, "takes none"));
}

TEST_F(On, ARangeIsTheNewestFinalReleaseOfEachSeriesAndNeedsNoLab) {
  write("my sort.py", prints_release);
  const auto before = snapshot();
  EXPECT_THAT(columns({"my sort.py", "--on", "python@3.91..3.93"}), ElementsAre("3.91", "3.93"));
  EXPECT_EQ(installs(), "3.91.10\n3.93.2\n");
  EXPECT_THAT(columns({"my sort.py", "--on", "python@3.93,3.91.10,3.93"}), ElementsAre("3.93", "3.91.10"));
  EXPECT_EQ(installs(), "3.91.10\n3.93.2\n") << "what is there is not installed again";
  EXPECT_EQ(snapshot(), before);
}

TEST_F(On, RunShowsHowALooseFileDiffersAndHowItEnds) {
  write("deep/tool", std::string(prints_release) + "raise SystemExit(3)\n");
  const auto run = labrun({"deep/tool", "--on", "python@3.90,3.94"});
  EXPECT_THAT(run, Exits(0, "+ release 3.94.0"));
  EXPECT_THAT(run.out, AllOf(StartsWith("release 3.90.0\n<exit 3>\n"), HasSubstr("ran on 3.90.0, 3.94.0\n")));
  EXPECT_THAT(run.err, HasSubstr("installing Python 3.90"));
  EXPECT_THAT(labrun({"deep/tool", "--on", "python@3.90", "--json", "r.json"}), Exits(2, "no verdict"));
}

TEST_F(On, EachFileGoesToTheFamiliesThatTakeIt) {
  write("a/x.py", "print(1)\n");
  write("b/x.pl", "print 2\n");
  EXPECT_THAT(columns({"a/x.py", "b/x.pl", "--on", "python@3.90", "--on", "perl"}),
              ElementsAre("python-3.90", "perl"));
  write("c.txt", "");
  EXPECT_THAT(labrun({"matrix", "a/x.py", "b/x.pl", "c.txt", "--on", "python", "--on", "perl"}),
              Exits(2, "no runtime of --on takes c.txt"));
  EXPECT_THAT(labrun({"matrix", "a/x.py", "--on", "python", "--on", "perl"}),
              Exits(2, "Perl, which takes none"));
}

TEST_F(On, ALooseFileThatDoesNotCompileFails) {
  write("x.c", "int main(void) { return nothing; }\n");
  EXPECT_THAT(labrun({"x.c", "--on", "gcc"}), Exits(1, "<lab>/x.c:1:"));
}

TEST_F(On, AProbeKeepsItsSettingsAndWhatItsRuntimeAdds) {
  write("lab.json", R"({"runtimes": {
    "plain": {"python": "3.91", "files": ["a.py"]},
    "dev": {"python": "3.91", "flags": ["-O"], "env": {"WHO": "dev"}, "packages": ["rare==2.0"], "files": ["b.py"]}},
    "defaults": {"args": ["given"]}})");
  for (const char* file : {"probes/a.py", "probes/b.py"})
    write(file,
          "import os, sys; print(__debug__, os.environ.get('WHO'), sys.argv[1], os.environ['RELEASE'])\n");
  write("expected/b.txt", "False dev given 3.90.0\n");
  EXPECT_THAT(labrun({"b", "--on", "python@3.90"}), Exits(0, "3.90.0 (rare 2.0)"));
  const auto other = labrun({"probes/b.py", "--on", "python@3.94"});
  EXPECT_THAT(other, Exits(1, "+ False dev given 3.94.0"));
  EXPECT_THAT(other.out, Not(HasSubstr("labrun bless"))) << "bless would not use this runtime";
  write("expected/b@3.94.txt", "False dev given 3.94.0\n");
  EXPECT_EQ(labrun({"b", "--on", "python@3.94"}).status, 0);
  EXPECT_THAT(columns({"a", "b", "--on", "python@3.90"}), ElementsAre("3.90", "dev-3.90"));

  write("scratch.py", "import sys; print(sys.argv[1:])\n");
  EXPECT_THAT(labrun({"scratch.py", "--on", "python@3.90"}), Exits(0, "[]\n"));
}

TEST_F(On, WhatCannotBeHadOrReadIsAnErrorThatSaysWhatCan) {
  write("a.py", "");
  for (const auto& [request, complaint] :
       Files{{"python@3.92", "no Python 3.92 to install; the nearest are 3.91.1, 3.91.10, 3.93.2 and 3.94.0"},
             {"python@3.95..3.99", "from 3.95 to 3.99 to install; the nearest are 3.93.2 and 3.94.0"},
             {"python@3.93..3.91", "3.93 must be older than 3.91"},
             {"python@3.93..", "is not a version"},
             {"python@new", "\"new\" is not a version"},
             {"python@", "a version must follow"},
             {"pyton@3", "did you mean \"python\""}}) {
    EXPECT_THAT(labrun({"matrix", "a.py", "--on", request}), Exits(2, complaint)) << request;
  }
  EXPECT_THAT(labrun({"matrix", "b.py", "--on", "python"}), Exits(2, "there is no file b.py"));
  EXPECT_THAT(labrun({"matrix", "a.py", "--on", "python", "--runtime", "x"}), Exits(2, "--on replaces"));
  EXPECT_EQ(installs(), "");
}

}  // namespace
}  // namespace labrun

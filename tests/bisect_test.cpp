#include "support/workbench.hpp"

namespace labrun {
namespace {

// The releases are of series that no machine has. They are shell scripts that answer as a family's program
// does, and run a probe with $RELEASE, $FLAG and $LIB set.
class Bisect : public Workbench {
 protected:
  Bisect() {
    write_program(home() / "program", R"(#!/bin/sh
prefix=${0%/bin/*}
. "$prefix/versions"
for last; do :; done
[ ! -f "$last" ] || FLAG=$1 exec sh "$last"
printf 'labrun-answer\t%s\t%s\t1\t%s\t%s\n' "$0" "$RELEASE" "$prefix" "$prefix/lib"
)");
    install_program("micromamba", R"(#!/bin/sh
cd ~ || exit
if [ "$1" = search ]; then
  for last; do :; done
  [ -f "$last.offered" ] && [ ! -f offline ] && exec sed 's/.*/"version": "&",/' "$last.offered"
  exit 1
fi
for word; do
  case $word in /*) prefix=$word ;; lib==*) lib=${word##*=} ;; *=*) family=${word%%=*} wanted=${word##*=} ;; esac
done
release=$(grep -E "^$wanted(\.|$).*" "$family.offered" | tail -n 1)
if [ -z "$release" ] || grep -qsx -e "$release" -e "$lib" broken; then echo 'cannot solve' && exit 1; fi
echo "$release" >>installs
mkdir -p "$prefix/bin" "$prefix/conda-meta"
cp program "$prefix/bin/node" && cp program "$prefix/bin/python3"
echo "export RELEASE=$release LIB=$lib" >"$prefix/versions"
touch "$prefix/conda-meta/lib-$lib-0.json"
)");
    declare(R"("python": "3.91")");
  }

  void declare(const std::string& members) const {
    write("lab.json", R"({"runtimes": {"r": {"files": ["*.sh"], )" + members + "}}}");
  }
  void offer(const std::string& package, const Arguments& releases) const {
    write(home() / (package + ".offered"), join(releases, "\n") + "\n");
  }
  void ask(const std::string& script) const { write("probes/a.sh", script + "\n"); }
  Finished bisect(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"bisect", "a"});
    return labrun(arguments);
  }
  std::size_t installs() const { return occurrences(read_file_or_empty(home() / "installs"), "\n"); }
};

TEST_F(Bisect, TakesASnippet) {
  offer("python", {"3.91.0", "3.91.1", "3.91.2"});
  write("records/a.md", "<!-- labrun snippet s -->\n```sh\necho $((${RELEASE##*.} >= 2))\n```\n");
  EXPECT_THAT(labrun({"bisect", "records/a/s", "3.91.0", "3.91.2"}),
              Exits(0, "the output changes at 3.91.2\n"));
}

TEST_F(Bisect, NamesTheReleaseWithFewInstalls) {
  Arguments releases;
  for (int patch = 0; patch <= 15; ++patch) releases.push_back(fmt::format("3.91.{}", patch));
  offer("python", releases);
  ask("echo $((${RELEASE##*.} >= 3))");
  const auto run = bisect({"3.91.0", "3.91.15"});
  EXPECT_THAT(run, Exits(0, "the output changes at 3.91.3\n"));
  EXPECT_THAT(run.out, ContainsRegex("- 0\n +\\+ 1"));
  EXPECT_LE(installs(), 6);
  EXPECT_THAT(goldens(), IsEmpty());
}

TEST_F(Bisect, SearchesEachSeriesByItselfWithOrWithoutAListOfReleases) {
  offer("python", {"3.90.0", "3.91.0", "3.91.1", "3.91.2", "3.92.0", "3.92.1", "3.93.0"});
  ask("case $RELEASE in 3.91.2 | 3.92.1) echo fixed ;; esac");
  write(home() / "offline", "");
  for (int pass = 0; pass < 2; ++pass, fs::remove(home() / "offline")) {
    const auto run = bisect({"3.91", "3.92"});
    for (const std::string release : {"3.91.2", "3.92.0", "3.92.1"})
      EXPECT_THAT(run, Exits(0, "changes at " + release + "\n"));
    EXPECT_EQ(occurrences(run.out, "changes at"), 3);
  }
}

TEST_F(Bisect, StepsOverReleasesThatCannotBeHad) {
  offer("python", {"3.91.1", "3.91.2", "3.91.4"});
  write(home() / "broken", "3.91.2\n");
  ask("[ $RELEASE = 3.91.1 ] || exit 3");
  const auto run = bisect({"3.91.0", "3.91.4"});
  for (const char* text : {"stepped over 3.91.0, 3.91.3,", "stepped over 3.91.2,", "cannot solve",
                           "changes at 3.91.4, or at 3.91.2 or 3.91.3,", "+ <exit 3>"}) {
    EXPECT_THAT(run, Exits(0, text));
  }
}

TEST_F(Bisect, SearchesAcrossMajorsWithTheRuntimesFlagsAndVariablesAndOwnsUpToGaps) {
  write(
      "lab.json",
      R"({"runtimes": {"r": {"node": "91", "files": ["*.sh"], "flags": ["--flag"], "env": {"MINE": "mine"}}},
                        "probes": {"a": {"since": "92"}}})");
  offer("nodejs", {"91.8.0", "91.9.0", "91.11.0", "91.12.0", "92.0.0", "92.1.0"});
  ask("case $RELEASE in 91.?.0) echo old ;; *) echo $FLAG $MINE ;; esac");
  const auto run = bisect({"91", "92"});
  EXPECT_THAT(run, Exits(0, "changes at 91.11.0, or at a release after 91.9.0 that could not be had\n"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("+ --flag mine\n"), HasSubstr("92.1.0")));
  EXPECT_EQ(occurrences(run.out, "changes at"), 1);
}

TEST_F(Bisect, SearchesThePackageAndKeepsTheFamilysRelease) {
  declare(R"("node": "91.1.0", "packages": ["lib==2.0"])");
  offer("nodejs", {"91.1.0", "91.2.0"});
  offer("lib", {"0.9", "1.0", "1.2", "1.9", "1.10", "1.11", "2.0", "2.1rc1", "3.0"});
  ask("case $LIB in 1.?) echo old ;; *) echo new ;; esac");
  const auto run = bisect({"1.0.0", "2", "--package", "lib"});
  EXPECT_THAT(run, Exits(0, "the output changes at 1.10\n"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("tried 1.0, 1.9, 1.10, 2.0\n"), Not(HasSubstr("91.2.0"))));
  EXPECT_THAT(bisect({"1", "2", "--package", "lob"}), Exits(2, "\"lob\" is not among the \"packages\" of r"));
  EXPECT_THAT(bisect({"4", "5", "--package", "lib"}), Exits(2, "the nearest are 2.0 and 3.0"));
}

TEST_F(Bisect, SaysWhenThereIsNoChangeOrNoAnswer) {
  ask("echo 1");
  EXPECT_THAT(bisect({"3.91.0", "3.91.1"}), Exits(2, "nothing to compare"));
  offer("python", {"3.91.0", "3.91.1"});
  EXPECT_THAT(bisect({"3.91.0", "3.91.1"}), Exits(0, "the same from 3.91.0 to 3.91.1"));
  EXPECT_THAT(bisect({"3.91", "3.91"}), Exits(0, "the same from 3.91.0 to 3.91.1"));
  EXPECT_THAT(bisect({"3.91.1", "3.91.0"}), Exits(2, "must be older"));
  EXPECT_THAT(bisect({"new", "3.91.0"}), Exits(2, "\"new\" is not a version"));
  ask("echo no such module; exit 1");
  EXPECT_THAT(bisect({"3.91.0", "3.91.1"}), Exits(1, "failed on every release"));
  ask("echo $$");
  EXPECT_THAT(bisect({"3.91.0", "3.91.1"}), Exits(2, "from run to run"));
  declare(R"("command": ["sh", "{file}"])");
  EXPECT_THAT(bisect({"1", "2"}), Exits(2, "--git-bisect"));
}

}  // namespace
}  // namespace labrun

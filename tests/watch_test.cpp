#include <csignal>

#include "support/lifeline.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

class Watching : public Workbench {
 protected:
  Watching() {
    for (const std::string id : {"one", "two"}) add(id);
  }

  void add(const std::string& id) const {
    write("expected/" + id + ".txt", "fine\n");
    write("probes/" + id + ".sh", "echo fine\n");
  }

  // These return what is printed up to the next wait.
  std::string start(const std::string& arguments = "") {
    watch.emplace(Arguments{"/bin/sh", "-c", "exec labrun watch " + arguments + " >~/lifeline 2>&1"},
                  environment, root, "");
    return next_check();
  }

  std::string next_check() const {
    std::string printed;
    for (int blanks = 0; blanks < 3;) {  // or it has ended
      const std::string line = output.next_line();
      if (line.starts_with("watching for changes")) break;
      blanks = line.empty() ? blanks + 1 : 0;
      printed += line + "\n";
    }
    return printed;
  }

  // It is stopped meanwhile, so that a busy machine cannot make two changes of one.
  std::string after(const std::string& command) const {
    EXPECT_THAT(
        shell(fmt::format("set -e; kill -STOP {0}; trap 'kill -CONT {0}' EXIT; {1}", watch->pid(), command)),
        Exits(0, ""));
    return next_check();
  }

  Lifeline output{home()};
  std::optional<Running> watch;
};

auto only(const std::string& line, const std::string& totals) {
  return AllOf(ContainsRegex(line),
               HasSubstr((totals.ends_with("passed") ? "\n" : "\n0 passed, ") + totals + " in "));
}

TEST_F(Watching, ChecksWhatWasSavedHoweverTheEditorSavesIt) {
  EXPECT_THAT(start("--fast"), HasSubstr("2 passed"));
  EXPECT_THAT(after("echo 'echo other' >probes/one.sh"), only("\\+ other", "1 failed"));
  EXPECT_THAT(after("sed -i s/other/fine/ probes/one.sh"), only("changed: probes/one.sh\n", "1 passed"));
  EXPECT_THAT(
      after("cd probes; : >.one.sh.swp; : >4913; rm 4913; mv one.sh one.sh~; echo 'echo vim' >one.sh"),
      only("\\+ vim", "1 failed"));
  EXPECT_THAT(after("echo vim >expected/one.txt"), only("PASS .* one", "1 passed"));

  ::kill(watch->pid(), SIGINT);
  EXPECT_EQ(watch->wait().signal, SIGINT);
  EXPECT_THAT(list_folder(outside.path() / "tmp"), IsEmpty());
}

TEST_F(Watching, FollowsFilesAndFoldersThatComeAndGo) {
  start();
  EXPECT_THAT(after("echo echo >probes/three.sh"), only("NEW .* three", "1 new"));
  EXPECT_THAT(after("rm probes/two.sh"), AllOf(HasSubstr("there is no probe two"), Not(HasSubstr("passed"))));
  EXPECT_THAT(after("mkdir -p 'probes/a b/c'; echo echo >'probes/a b/c/четыре.sh'"),
              HasSubstr("a b/c/четыре"));
  EXPECT_THAT(after("mv 'probes/a b' probes/d"), HasSubstr("d/c/четыре"));
  EXPECT_THAT(after("echo exit 3 >probes/d/c/четыре.sh"), only("d/c/четыре.sh\n", "1 in error"));
}

TEST_F(Watching, OutlivesABrokenLab) {
  write("lab.json", "{");
  EXPECT_THAT(start("one"), HasSubstr("lab.json:1"));
  EXPECT_THAT(after("echo {} >lab.json"), HasSubstr("1 passed"));
  EXPECT_THAT(after(R"(echo '{"defaults": {"exti": 1}}' >lab.json)"), HasSubstr("exti"));
  EXPECT_THAT(after(R"(echo '{"defaults": {"exit": 1}}' >lab.json)"), HasSubstr("1 in error"));
  EXPECT_THAT(after("rm lab.json; mv probes/one.sh .."), Not(HasSubstr("passed")));
  EXPECT_THAT(after("mv ../one.sh probes"), HasSubstr("1 passed"));
  EXPECT_THAT(after("mv ../lab ../elsewhere"), HasSubstr("has gone"));
  EXPECT_EQ(watch->wait().status, 2);
}

TEST_F(Watching, RefusesAWrongSelectorOrRuntime) {
  EXPECT_THAT(labrun({"watch", "tow"}), Exits(2, "two"));
  EXPECT_THAT(labrun({"watch", "--runtime", "zsh"}), Exits(2, "unknown runtime"));
}

TEST_F(Watching, ChecksTheUsersOfAFileAndAllIfItCannotTell) {
  add("reader");
  add("caller");
  write("probes/reader.sh", "cat");
  write("probes/caller.sh", R"(. "${0%/*}/one.sh")");
  write("input", "fine\n");
  write("lab.json", R"({"probes": {"reader": {"stdin": "input"}}})");
  fs::rename(root / "probes/two.sh", outside.path() / "linked.sh");
  fs::create_symlink(outside.path() / "linked.sh", root / "probes/two.sh");
  EXPECT_THAT(start("--quiet"), HasSubstr("4 passed"));
  EXPECT_THAT(after("echo more >>input"), only("FAIL .* reader", "1 failed"));
  EXPECT_THAT(after("echo echo >probes/one.sh"), only("FAIL .* caller", "2 failed"));
  EXPECT_THAT(after("echo echo >../linked.sh"), only("FAIL .* two", "1 failed"));
  EXPECT_THAT(after(": >probes/_helper.sh"), HasSubstr("4 failed"));
  after("echo . two.sh >probes/_helper.sh");
  EXPECT_THAT(after("echo echo >../linked.sh"), HasSubstr("4 failed")) << "any probe may use that helper";
}

TEST_F(Watching, ChecksTheSnippetsThatChanged) {
  const std::string block = "<!-- labrun snippet {} -->\n```sh\necho {}\n```\n\n";
  write("records/a.md", fmt::format(fmt::runtime(block + block), "x", "left", "y", "right"));
  ASSERT_EQ(labrun({"bless"}).status, 0);
  EXPECT_THAT(start("records/a.md"), HasSubstr("2 passed"));
  EXPECT_THAT(after("sed -i s/left/gone/ records/a.md"), only("FAIL .* records/a/x", "1 failed"));
  EXPECT_THAT(after("sed -i '1i Some prose.\\n' records/a.md"), HasSubstr("no probe is affected"));
}

TEST_F(Watching, ASaveDuringACheckIsNotLostAndAProbesOwnWritesEnd) {
  write("probes/one.sh", R"(echo fine; echo 'echo saved' >"${0%/*}/two.sh"; echo 'echo fine' >"$0")");
  start("-j1");
  EXPECT_THAT(next_check(), HasSubstr("+ saved"));

  EXPECT_THAT(after(R"(echo 'echo fine; echo $$ >>"${0%/*}/_log"' >probes/one.sh)"), HasSubstr("1 passed"));
  next_check();
  EXPECT_THAT(next_check(), HasSubstr("probes/_log changed during each check"));
  EXPECT_THAT(after("echo 'echo fine' >probes/two.sh"), only("changed: probes/two.sh\n", "1 passed"));
}

}  // namespace
}  // namespace labrun

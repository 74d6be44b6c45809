// Whatever happens to `record`, no article is lost or left half written.
#include <random>
#include <set>

#include "article/article.hpp"
#include "support/records.hpp"

namespace labrun {
namespace {

using RecordFiles = RecordLab;

TEST_F(RecordFiles, SigkillAtAnyPointLeavesEachArticleWhollyOldOrWhollyNew) {
  const std::string old_text = std::string(50'000, 'x') + "\n\n" + block("output a");
  const std::string new_text = recorded(old_text);
  const Arguments files = {"records/a.md", "records/b.md", "records/c.md"};
  std::mt19937 random(116720);
  std::set<std::string> outcomes;
  for (int trial = 0; trial < 100 && !HasFailure(); ++trial) {
    for (const auto& file : files) write(file, old_text);
    const unsigned events = random() % 10;  // each file is created, written and moved
    kill_after({"record"}, "records", events, std::chrono::microseconds(events == 0 ? random() % 10'000 : 0));
    std::string outcome;
    for (const auto& file : files) {
      const std::string text = read(file);
      EXPECT_TRUE(text == old_text || text == new_text) << file << ", trial " << trial;
      outcome += text == old_text ? 'o' : 'n';
    }
    outcomes.insert(outcome);
  }
  EXPECT_GT(outcomes.size(), 1) << "the kills fell on one side of the change only";
  EXPECT_THAT(labrun({"record"}), Exits(0, "3 regions"));
}

TEST_F(RecordFiles, ModesAndLinksSurvive) {
  write("../blog/a post.md", block("output a"));
  fs::permissions(root / "../blog/a post.md", fs::perms(0640));
  fs::create_directory(root / "records");
  fs::create_symlink("../../blog/a post.md", root / "records/link.md");
  EXPECT_THAT(labrun({"record"}), Exits(0, "UPDATED records/link.md"));
  EXPECT_TRUE(fs::is_symlink(root / "records/link.md"));
  EXPECT_EQ(fs::status(root / "../blog/a post.md").permissions(), fs::perms(0640));
  EXPECT_THAT(read("../blog/a post.md"), HasSubstr("state  ready"));
}

TEST_F(RecordFiles, AnArticleSavedWhileTheProbesRunIsKept) {
  probe("b", "echo hi; echo 'My edit' >>" + shell_quote((root / "records/b.md").native()));
  write("expected/b.txt", "hi\n");
  write("records/a.md", block("output a"));
  write("records/b.md", block("output b"));
  auto expected = snapshot();
  expected["records/b.md"] += "My edit\n";
  EXPECT_THAT(labrun({"record"}), Exits(2, "records/b.md changed while the probes ran"));
  EXPECT_EQ(snapshot(), expected);
}

TEST_F(RecordFiles, AFullDiskChangesNoArticle) {
  write("records/a.md", block("output a"));
  write("records/b.md", std::string(50'000, 'x') + "\n\n" + block("output a"));
  const auto before = snapshot();
  EXPECT_THAT(shell("ulimit -f 20; labrun record"), Exits(2, "cannot write"));
  EXPECT_TRUE(snapshot() == before);
}

TEST_F(RecordFiles, AnArticlePastTheLimitIsNeitherReadNorWritten) {
  expect_refusal(std::string(article_limit + 1, 'x'), "a.md is larger than the limit of 4 MiB");
  EXPECT_EQ(runs_of("a"), 0);
  passing("loud", std::string(article_limit / 2, 'x') + "\n");
  expect_refusal(block("output loud") + block("output loud"),
                 "a.md:3: this takes the article past the limit");
}

}  // namespace
}  // namespace labrun

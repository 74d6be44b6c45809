#include "base/environment.hpp"
#include "base/regex.hpp"
#include "support/records.hpp"

namespace labrun {
namespace {

// A lab in which everything that a page shows tries to be markup.
class SiteLab : public RecordLab {
 protected:
  SiteLab() {
    declare_shells({"one", "two"});
    write(
        "probes/odd/x #1.sh",
        "# Shows <script>summary</script>.\n"
        "echo '<script>document.title = 6 * 7</script>'; echo \"who  <b>$WHO\"; echo 'at 0x7f3a9c012e50'\n");
    write("records/a.md",
          "---\ntitle: A <i>title\n---\n<script>document.title = 6 * 7</script>\n\n## Пункт 1\n\n"
          "[run](javascript:alert(1)) <img src=x onerror=alert(1)> [here](a.md#пункт-1) [lost](gone.md)\n"
          "![a dot](dot.png) ![far](https://example.invalid/a.png)\n\n" +
              block("output odd") + "\n| h |\n|---|\n| " + in_line("value odd who") + " [lost](gone.md) |\n");
    write("records/dot.png", "picture");
    EXPECT_EQ(labrun({"bless"}).status, 0);
  }

  Finished site() const { return labrun({"site", "out"}); }
};

TEST_F(SiteLab, APageHasTheScriptTheRunTheDifferencesAndTheRecordsThatQuoteIt) {
  const std::string article = read("records/a.md");
  ASSERT_THAT(site(), Exits(0, "records/a.md is outdated"));
  EXPECT_EQ(read("records/a.md"), article);
  EXPECT_THAT(read("out/probes/odd/x #1.html"),
              AllOf(HasSubstr(R"(<span class="comment"># Shows &lt;script&gt;)"),
                    HasSubstr("labrun run &apos;odd/x #1&apos;"),
                    HasSubstr(R"(at <span class="placeholder">&lt;addr&gt;</span>)"),
                    HasSubstr(R"(class="changed">&lt;b&gt;two</td>)"),
                    HasSubstr(R"(<a href="../../records/a.html">A &lt;i&gt;title</a>)")));
  EXPECT_THAT(read("out/matrix.html"), HasSubstr(R"(class="changed">&lt;b&gt;two</td>)"));
  EXPECT_THAT(read("out/records/a.html"),
              AllOf(HasSubstr("<td>&lt;b&gt;one lost</td>"), HasSubstr(R"(<a id="пункт-1">)"),
                    HasSubstr(R"(src="../images/records/dot.png")")));
  for (const auto& [name, content] : snapshot()) {
    if (!name.ends_with(".html")) continue;
    EXPECT_THAT(content, Not(ContainsRegex("<script|<b>|<i>|<img src=x|javascript:|gone.md|https:"))) << name;
  }
}

TEST_F(SiteLab, DataJsonCarriesTheSame) {
  ASSERT_EQ(site().status, 0);
  const Json data = Json::parse(read("out/data.json"));
  EXPECT_EQ(each(data["runtimes"], "name"), "one two");
  const Json& odd = data["probes"][1];
  EXPECT_EQ(odd["summary"], "Shows <script>summary</script>.");
  EXPECT_EQ(odd["script"], read("probes/odd/x #1.sh"));
  EXPECT_EQ(odd["runs"][1]["output"], read("expected/odd/x #1@two.txt"));
  EXPECT_EQ(odd["matrix"]["diverging"][0]["values"], Json({"<b>one", "<b>two"}));
  EXPECT_EQ(odd["records"], Json({"records/a.md"}));
  ASSERT_EQ(labrun({"record"}).status, 0);
  EXPECT_EQ(data["records"][0]["markdown"], read("records/a.md"));
}

TEST_F(SiteLab, NothingIsWrittenUnlessTheWholeLabPasses) {
  probe_printing("a", "changed\n");
  EXPECT_THAT(site(), Exits(1, "+ changed"));
  declare_shells({"one", "two", "absent"});
  EXPECT_THAT(site(), Exits(2, "the runtime absent is missing"));
  EXPECT_FALSE(exists("out"));
}

TEST_F(SiteLab, OnlyItsOwnUneditedFilesAreReplacedOrDeleted) {
  write("out/index.html", "mine");
  const auto before = snapshot();
  EXPECT_THAT(site(), Exits(2, "out/index.html was not written by `labrun site`"));
  EXPECT_EQ(snapshot(), before);

  fs::rename(root / "out/index.html", root / "out/mine.html");
  passing("b", "hi\n");
  ASSERT_EQ(site().status, 0);
  write("out/probes/b.html", "edited");
  for (const char* gone : {"probes/a.sh", "probes/b.sh"}) fs::remove(root / gone);
  ASSERT_EQ(site().status, 0);
  EXPECT_FALSE(exists("out/probes/a.html"));
  EXPECT_EQ(read("out/probes/b.html"), "edited");
  EXPECT_EQ(read("out/mine.html"), "mine");

  const auto settled = snapshot();
  ASSERT_EQ(site().status, 0);
  EXPECT_EQ(snapshot(), settled);
}

TEST_F(SiteLab, ABrowserFollowsEveryLinkAndShowsAScriptAsText) {
  const auto chromium = find_program("chromium");
  if (!chromium && !under_ci()) GTEST_SKIP() << "chromium is not installed";
  ASSERT_TRUE(chromium) << "chromium is not installed";
  ASSERT_EQ(site().status, 0);
  const auto open = [&](const fs::path& page) {
    return shell(fmt::format("{} --headless --disable-gpu --disable-quic --no-first-run "
                             "--disable-background-networking "
                             "--disable-component-update --disable-sync --user-data-dir=\"$(mktemp -d)\" {} "
                             "--dump-dom {}",
                             shell_quote(chromium->native()), ::geteuid() == 0 ? "--no-sandbox" : "",
                             shell_quote("file://" + (root / page).string())))
        .out;
  };
  write("active.html", "<title></title><script>document.title = 6 * 7</script>");
  ASSERT_THAT(open("active.html"), HasSubstr("<title>42</title>")) << "this browser runs no scripts";

  const Regex link(R"(href="[^"#]*\.html)");
  std::vector<fs::path> pages = {"out/index.html"};
  std::size_t shown_as_text = 0;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const std::string dom = open(pages[i]);
    EXPECT_THAT(dom, HasSubstr("Made by labrun")) << pages[i];
    EXPECT_THAT(dom, Not(ContainsRegex("<script|<title>42|href=\"javascript"))) << pages[i];
    shown_as_text += contains(dom, "<code>&lt;script&gt;document.title = 6 * 7&lt;/script&gt;\nwho") ? 1 : 0;
    for (std::string_view rest = dom; const auto found = link.find(rest);) {
      const fs::path target = (pages[i].parent_path() / found->substr(6)).lexically_normal();
      if (!has(pages, target)) pages.push_back(target);
      rest = {found->end(), rest.end()};
    }
  }
  EXPECT_EQ(pages.size(), 5) << "the index, the matrix, two probes and a record";
  EXPECT_EQ(shown_as_text, 2) << "on the probe's page and in the record";
}

}  // namespace
}  // namespace labrun

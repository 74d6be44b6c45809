#include <set>

#include "base/regex.hpp"
#include "lab/site_words.hpp"
#include "support/site_lab.hpp"

namespace labrun {
namespace {

TEST_F(SiteLab, APageHasTheScriptTheOutputTheDifferencesAndTheRecordsThatQuoteIt) {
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
              AllOf(HasSubstr("&lt;b&gt;one"), HasSubstr(" lost</td>"), HasSubstr(R"(<a id="пункт-1">)"),
                    HasSubstr(R"(src="../images/records/dot.svg")")));
  for (const auto& [name, content] : snapshot()) {
    if (!name.ends_with(".html")) continue;
    EXPECT_THAT(content, Not(ContainsRegex("<script|<b>|<i>|<img src=x|javascript:|gone.md|https:"))) << name;
  }
}

TEST_F(SiteLab, DataJsonCarriesTheSame) {
  ASSERT_EQ(site().status, 0);
  const Json data = Json::parse(read("out/data.json"));
  EXPECT_EQ(each(data["runtimes"], "name"), "one two three");
  const Json& odd = data["probes"][3];
  EXPECT_EQ(odd["summary"], "Shows <script>summary</script>.");
  EXPECT_EQ(odd["script"], read("probes/odd/x #1.sh"));
  EXPECT_EQ(odd["runs"][1]["output"], read("expected/odd/x #1@two.txt"));
  EXPECT_EQ(odd["matrix"]["diverging"][0]["values"], Json({"<b>one", "<b>two", "<b>three"}));
  EXPECT_EQ(odd["records"], Json({"records/a.md"}));
  ASSERT_EQ(labrun({"record"}).status, 0);
  EXPECT_EQ(data["records"][0]["markdown"], read("records/a.md"));
}

TEST_F(SiteLab, NothingIsWrittenUnlessTheWholeLabPasses) {
  probe_printing("a", "changed\n");
  EXPECT_THAT(site(), Exits(1, "+ changed"));
  declare_shells({"one", "two", "three", "absent"});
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

TEST_F(SiteLab, TheUsersOwnCopyOfAnImageStaysTheirs) {
  write("out/images/records/dot.svg", read("records/dot.svg"));
  ASSERT_EQ(site().status, 0);
  write("records/dot.svg", "<svg/>");
  EXPECT_THAT(site(), Exits(2, "dot.svg was not written by `labrun site`"));
  fs::remove(root / "records/a.md");
  ASSERT_EQ(site().status, 0);
  EXPECT_FALSE(exists("out/records/a.html"));
  EXPECT_TRUE(exists("out/images/records/dot.svg"));
}

TEST_F(SiteLab, TheLabsWordsReachEveryLabel) {
  Json words;
  for (const auto& [key, text] : site_words) words[std::string(key)] = "слово";
  declare(R"(, "repository": "https://example.invalid/lab", "words": )" + words.dump());
  ASSERT_THAT(site(), Exits(0, ""));

  // What is left on a page must come from the lab, or be a name or a command.
  std::string known = "data.json labrun run check --runtime lab env WHO sh probes records md B C";
  std::string pages;
  for (const auto& [name, content] : snapshot()) {
    if (!name.starts_with("out/")) known.append(" ").append(name).append(" ").append(content);
    // A region's own words are the business of `record`.
    if (name.ends_with(".html") && name != "out/records/b.html") pages += content;
  }
  known = replace_all(known, words.dump(), "");
  Regex(R"re(<[^>]*aria-label="([^"]*)"[^>]*>)re").replace(pages, R"( \1 )");
  Regex("<[^>]*>|&[a-z]+;").replace(pages, " ");
  Regex("[^A-Za-z]+").replace(pages, " ");
  const auto shown = split(trim(pages), ' ');
  ASSERT_GT(shown.size(), 100);
  for (const auto word : std::set(shown.begin(), shown.end()))
    EXPECT_TRUE(Regex(fmt::format("(?:^|[^A-Za-z]){}(?:[^A-Za-z]|$)", word)).found_in(known)) << word;
  EXPECT_THAT(read("out/index.html"), HasSubstr(R"(<html lang="слово">)"));
}

TEST_F(SiteLab, PagesLinkToTheirSourcesIfTheLabNamesItsRepository) {
  write("records/c.md", "[settings](../lab.json)\n");
  ASSERT_EQ(site().status, 0);
  EXPECT_THAT(read("out/records/c.html"), HasSubstr("<p>settings</p>"));
  declare(R"(, "repository": "https://example.invalid/blob/main")");
  ASSERT_EQ(site().status, 0);
  for (const auto& [page, file] : Files{{"probes/odd/x #1", "probes/odd/x%20%231.sh"},
                                        {"helpers/_words.sh", "probes/_words.sh"},
                                        {"records/a", "records/a.md"},
                                        {"records/c", "lab.json"}}) {
    EXPECT_THAT(read(fmt::format("out/{}.html", page)),
                HasSubstr(fmt::format(R"(href="https://example.invalid/blob/main/{}")", file)));
  }
}

class SmallSite : public RecordLab {
 protected:
  // The files of the site, by their names in it.
  Files site() const {
    EXPECT_THAT(labrun({"site", "out"}), Exits(0, ""));
    Files files;
    for (const auto& [name, content] : snapshot()) {
      if (name.starts_with("out/")) files[name.substr(4)] = content;
    }
    return files;
  }

  std::string html_of(const std::string& markdown) const {
    write("records/a.md", "# T\n\n" + markdown);
    const std::string html = Json::parse(site().at("data.json"))["records"][0]["html"];
    return std::string(trim(html.substr(html.find('\n'))));
  }
};

TEST_F(SmallSite, OrdinaryHtmlRendersAndAnyOtherIsText) {
  write("records/dot.png", "picture");
  for (const auto& [given, shown] :
       Files{{"<DETAILS Open onclick='x()' style=color:red>", R"(<details open="">)"},
             {"<div title='a\"b&amp;<'>\r\n1 < 2 &copy;\r\n</div>",
              "<div title=\"a&quot;b&amp;&lt;\">\n1 &lt; 2 &copy;\n</div>"},
             {"<kbd>x</kbd> <addr>", "<p><kbd>x</kbd> &lt;addr&gt;</p>"},
             {"<a href=' javascript:x()'>1</a><a href='jav&#97;script:x()'>2</a>", "<p><a>1</a><a>2</a></p>"},
             {"<a href=../probes/a.sh#L2>1</a>", R"(<p><a href="../probes/a.html#L2">1</a></p>)"},
             {"<img src=dot.png width=9 srcset=x>", R"(<img src="../images/records/dot.png" width="9">)"},
             {"<img src=//example.invalid/a.png alt=far>", "far"},
             {"<iframe src=a></iframe>", "&lt;iframe src=a&gt;&lt;/iframe&gt;"},
             {"<div><svg/onload=x()></main><img src=x",
              "<div>&lt;svg/onload=x()&gt;&lt;/main&gt;&lt;img src=x"},
             {"[1](data:text/html,x) <javascript:x()>", "<p>1 javascript:x()</p>"}}) {
    EXPECT_EQ(html_of(given), shown);
  }
  EXPECT_THAT(html_of("| h |\n|---|\n| a<br>b |\n"),
              AllOf(StartsWith(R"(<div class="scroll" tabindex="0")"), HasSubstr("<td>a<br>b</td>")));
}

TEST_F(SmallSite, CommentsAreInNoFileUnlessTheyAreCode) {
  const std::string article =
      "---\ntitle: T\n# secret\n---\n<!-- secret\n\nsecret -->\n\nText <!-- secret --> and <!-- secret -- "
      "secret --> more.\n\n"
      "<div>\n<!-- secret\n\nsecret -->\n</div>\n\n> <!-- secret\n> secret -->\n\n[//]: # "
      "(secret)\n\n[note]: <> 'secret'\n\n"
      "`<!-- span -->` \\<!-- escaped -->\n\n```html\n<!-- fence -->\n[//]: # (example)\n```\n\n" +
      block("output a section=1") + "\n<!-- secret, and never closed\n";
  for (const char* newline : {"\n", "\r\n"}) {
    write("records/a.md", replace_all(article, "\n", newline));
    const Files files = site();
    for (const auto& [name, content] : files) EXPECT_THAT(content, Not(HasSubstr("secret"))) << name;
    for (const char* kept : {"span --", "escaped --", "fence --", "(example)", " more.", "ready"}) {
      EXPECT_THAT(files.at("records/a.html"), HasSubstr(kept));
      EXPECT_THAT(Json::parse(files.at("data.json"))["records"][0]["markdown"].get<std::string>(),
                  HasSubstr(kept));
    }
    EXPECT_THAT(files.at("records/a.html"),
                HasSubstr(R"(<a href="../probes/a.html#start">a</a></figcaption>)"));
  }
}

TEST_F(SmallSite, AdmonitionsAndTabsAreReadAsMarkdown) {
  const std::string region = block("output a section=1");
  const std::string indented = "    " + replace_all(region, "\n<", "\n    <");
  for (const std::string& container : {"!!! note \"Careful\"\n    <!-- secret -->\n\n" + indented,
                                       "??? tip\n\n    === \"Careful\"\n\n        <!-- secret -->\n\n    " +
                                           replace_all(indented, "\n ", "\n     "),
                                       "````{note} Careful\n<!-- secret -->\n\n" + region + "````\n"}) {
    EXPECT_THAT(html_of(container + "\nAfter.\n\n```text\n!!! note\n```\n"),
                AllOf(StartsWith("<blockquote>"), HasSubstr("Careful</h6>"),
                      HasSubstr("#start\">a</a></figcaption>"), HasSubstr("</blockquote>\n<p>After.</p>"),
                      HasSubstr("<code>!!! note\n"), Not(ContainsRegex("secret|labrun"))));
    EXPECT_THAT(read("out/data.json"), Not(HasSubstr("secret")));
  }
}

TEST_F(SmallSite, ARecordInAnotherFormatGetsANoteAndItsProbes) {
  write("lab.json", R"({"records": ["records/*"]})");
  write("records/m.mdx",
        "---\ntitle: In MDX\n---\n\n{/* secret */}\n\n{/* labrun output a */}\n{/* /labrun */}\n");
  write("records/r.rst", ".. secret\n\n.. labrun output a\n\n.. /labrun\n");
  const Files files = site();
  for (const char* page : {"records/m.html", "records/r.html"})
    EXPECT_THAT(files.at(page), AllOf(HasSubstr("is not Markdown"), HasSubstr("../probes/a.html")));
  EXPECT_THAT(files.at("probes/a.html"), HasSubstr(">In MDX</a>"));
  for (const auto& [name, content] : files) EXPECT_THAT(content, Not(HasSubstr("secret"))) << name;
}

TEST_F(SmallSite, ASectionKeepsItsSlugWhateverElseThePageHas) {
  passing("b", "== Script\n== Same\n== Same\n== Same 1\n== ?\n");
  EXPECT_THAT(site().at("probes/b.html"),
              AllOf(HasSubstr(R"(id="script" href="#script">== Script<)"), HasSubstr(R"(<h2 id="script-1">)"),
                    HasSubstr(R"(#same-1">== Same<)"), HasSubstr(R"(#same-1-1">== Same 1<)"),
                    HasSubstr(R"(#-1">== ?<)")));
}

TEST_F(SmallSite, OnlySourceThatAProbeImportsFromTheProbesFolderIsPublished) {
  write("probes/sub/p.py",
        "import sys\nfrom _near import _name  # not _remark\n# import _commented\nprint(_name)\n");
  write("expected/sub/p.txt", "1\n");
  write("probes/_shared.py", "def later():\n    import _deep, _near\n_name = 1\n");
  write("probes/_deep.py", "");
  write("probes/_near.py", "");
  fs::create_symlink("../_shared.py", root / "probes/sub/_near.py");
  write("probes/q.sh",
        "false && {\n. ./.hidden.sh\n. ./_keys.env\n. ../outside.sh\n. ./_link.sh\n}; echo 1\n");
  write("expected/q.txt", "1\n");
  for (const char* file : {"probes/sub/_name.py", "probes/sub/_remark.py", "probes/sub/_commented.py",
                           "probes/.hidden.sh", "probes/_keys.env", "outside.sh"})
    write(file, "secret");
  fs::create_symlink("../outside.sh", root / "probes/_link.sh");

  const Files files = site();
  EXPECT_THAT(files.at("probes/sub/p.html"),
              AllOf(HasSubstr("../../helpers/_shared.py.html"), HasSubstr("../../helpers/_deep.py.html")));
  for (const auto& [name, content] : files) EXPECT_THAT(content, Not(HasSubstr("secret"))) << name;
}

TEST_F(SmallSite, ASkippedRuntimeIsNamedBelowTheTable) {
  const auto python = [&](const char* release) {
    install_program(release, python_posing_as(release));
    return Json{{"python", release}, {"path", outside.path() / "bin" / release}};
  };
  fs::remove(root / "probes/a.sh");
  fs::remove(root / "expected/a.txt");
  write("lab.json",
        Json{{"runtimes", {{"x", python("3.11.2")}, {"y", python("3.12.1")}, {"z", python("3.12.1")}}},
             {"primary", "y"},
             {"probes", {{"p", {{"since", "3.12"}}}}}}
            .dump());
  write("probes/p.py", "print('row  1')\n");
  write("expected/p.txt", "row  1\n");
  EXPECT_THAT(site().at("probes/p.html"), ContainsRegex("Not compared: [^\n]*x 3.11.2 \\(skipped\\)"));
}

TEST_F(SmallSite, ManyProbesOfOneNameAreFoldedAndNotLinkedEachToEach) {
  for (int n = 0; n < 101; ++n) {
    write(fmt::format("probes/day{}/main.sh", n), "echo 'row  1'\n");
    write(fmt::format("expected/day{}/main.txt", n), "row  1\n");
  }
  const Files files = site();
  EXPECT_EQ(occurrences(files.at("index.html"), R"(<details class="panel">)"), 102);
  EXPECT_THAT(files.at("probes/day1/main.html"),
              AllOf(HasSubstr("compare/main.html"), Not(HasSubstr("day2"))));
  EXPECT_THAT(files.at("compare/main.html"), AllOf(HasSubstr("day100/main.html"), Not(HasSubstr("<table"))));
}

}  // namespace
}  // namespace labrun

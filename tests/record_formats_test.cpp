// Where markers live in each format, what is written there, and what counts as no change.
#include "support/articles.hpp"
#include "support/records.hpp"

namespace labrun {
namespace {

std::string with_margin(std::string_view margin, std::string_view text) {
  std::string lines;
  for (const auto line : split_lines(text))
    lines.append(line.empty() ? "" : margin).append(line).append("\n");
  return lines;
}

std::string mdx(std::string_view words, std::string_view content = "") {
  return fmt::format("{{/* labrun {} */}}\n{}{{/* /labrun */}}\n", words, content);
}

std::string rst(std::string_view words, std::string_view content = "") {
  return fmt::format(".. labrun {}\n{}.. /labrun\n", words, content);
}

TEST(RecordFormats, ARegionIsLiveInAdmonitionsTabsAndDirectives) {
  const std::vector<std::array<std::string, 3>> containers = {
      {"!!! note\n\n", "    ", ""},
      {"???+ tip \"Title\"\n", "    ", ""},
      {"=== \"Shell\"\n\n    !!! note\n\n", "        ", ""},
      {"1. Item\n\n    !!! note\n\n", "        ", ""},
      {"Term\n\n:   Meaning\n\n", "    ", ""},
      {":::note\n", "", ":::\n"},
      {"````{note}\n", "", "````\n"},
      {"`````{tab-set}\n````{tab-item} A\n", "", "````\n`````\n"}};
  for (const auto& [before, margin, after] : containers) {
    const auto article = [&](std::string_view text) {
      return fmt::format("{}{}{}", before, with_margin(margin, block("output a", fenced(text))), after);
    };
    EXPECT_EQ(filled("a.md", article("old\n"), "new"), article("new\n"));
  }
}

TEST(RecordFormats, AFenceDoesNotEndTheDirectiveAroundIt) {
  EXPECT_EQ(filled("a.md", "```{note}\n" + block("output a") + "```\n", "new"),
            "```{note}\n" + block("output a", "~~~text\nnew\n~~~\n") + "```\n");
}

TEST(RecordFormats, MdxHasItsOwnCommentsAndNoIndentedCode) {
  const auto article = [](std::string_view value, std::string_view code) {
    return fmt::format(
        "import A from './a'\n\nIs {{/* labrun value a b */}}{}{{/* /labrun */}}.\n\n<Tab>\n{}</Tab>\n",
        value, with_margin("      ", mdx("output a", code)));
  };
  EXPECT_EQ(filled("a.mdx", article("?", ""), "{a}"), article("&#123;`a}`", "\n" + fenced("{a}\n") + "\n"));
  EXPECT_THAT(filled("a.mdx", article("{a}", ""), "{a}"), HasSubstr("*/}&#123;`a}`{/*"));
}

TEST(RecordFormats, AFenceInAnMdxCommentOrListItemHidesNoMarkerAfterIt) {
  for (const std::string before : {"{/*\n```js\n*/}\n\n", "- ```js\n  a\n\n"})
    EXPECT_THAT(filled("a.mdx", before + mdx("output a"), "new"), HasSubstr(fenced("new\n")));
}

TEST(RecordFormats, RstGetsDirectivesAndSubstitutions) {
  EXPECT_EQ(filled("a.rst", ".. note::\n\n" + with_margin("   ", rst("output a")), "a\tb\n\n c"),
            ".. note::\n\n" +
                with_margin("   ", rst("output a", "\n.. code-block:: text\n\n   a       b\n\n    c\n\n")));
  EXPECT_EQ(filled("a.rst", rst("value a 'the flag'"), "--x"),
            rst("value a 'the flag'", "\n.. |the flag| replace:: ``--x``\n\n"));
  EXPECT_EQ(filled("a.rst", rst("value a b", ".. |mine| replace:: 1\n"), "2"),
            rst("value a b", "\n.. |mine| replace:: 2\n\n"));
  EXPECT_EQ(
      filled("a.rst", rst("matrix a"), "1"),
      rst("matrix a",
          "\n.. list-table::\n   :header-rows: 1\n\n   * - Row\n     - a\n   * - 1\n     - *(absent)*\n\n"));
  EXPECT_EQ(parse_article("a.rst", rst("output a\n   section=2")).regions.at(0).quote.sections, "2");
}

TEST(RecordFormats, WhatTheAuthorChoseStaysWhenTheTextChanges) {
  const std::vector<std::array<std::string, 2>> articles = {
      {"a.md", block("output a", "```console title=\"x\"\nTEXT\n```\n")},
      {"a.md", block("output a", "\n~~~\nTEXT\n~~~\n\n")},
      {"a.md", block("output a", "```{code-block} text\n:caption: A\n\nTEXT\n```\n")},
      {"a.md", block("matrix a", "\n| Row | a          |\n| --- | ---------- |\n| TEXT | _(absent)_ |\n\n")},
      {"a.rst", rst("output a", "\n.. code-block:: none\n   :caption: A\n\n   TEXT\n\n")},
      {"a.rst", rst("output a", "\n::\n\n   TEXT\n\n")}};
  for (const auto& [name, article] : articles)
    EXPECT_EQ(filled(name, replace_all(article, "TEXT", "old"), "new"), replace_all(article, "TEXT", "new"));
}

TEST(RecordFormats, ARegionThatReadsTheSameIsLeftByteForByte) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"a.md", block("output a", "\n\n````sh\na  b\n````\n\n"), "a  b   \n"},
      {"a.md", block("matrix a", "Row|a\n:--|--:\n a\\|b &lt;N&gt; |  _(absent)_\n"), "a|b <N>"},
      {"a.md", "Is " + in_line("value a b", "\\*c\\* --flag {z} www.a.org/?a&amp;b"),
       "*c* --flag {z} www.a.org/?a&b"},
      {"a.md", "> Is " + in_line("value a b", "two\n> words"), "two words"},
      {"a.mdx", mdx("output a", "```\nx\n```\n"), "x"},
      {"a.rst", rst("output a", "\n.. code:: none\n\n\ta\n\t\n\t  b\n"), "a\n\n  b"},
      {"a.rst", rst("value a b", ".. |b| replace::\n    ``two`` words\n"), "two words"}};
  for (const auto& [name, article, text] : cases) {
    EXPECT_EQ(filled(name, article, text), article);
    EXPECT_NE(filled(name, article, "+" + text), article);
  }
}

TEST(RecordFormats, MarkupIsNotTakenForTheTextThatItHides) {
  for (const char* old : {"*a*", "[a](b)", "~~a~~", "<b>a</b>"}) {
    for (const char* text : {"a", old})
      EXPECT_THAT(filled("a.md", "Is " + in_line("value a b", old), text),
                  Not(HasSubstr(fmt::format(">{}<!", old))));
  }
}

TEST(RecordFormats, OnlyPlainWordsAndNumbersStayBare) {
  const Files spellings = {{"0.30 s", "0.30 s"},
                           {"готово, हिन्दी", "готово, हिन्दी"},
                           {"--flag 'a'", "`--flag 'a'`"},
                           {"www.a.org", "`www.a.org`"},
                           {"$5", "`$5`"},
                           {"a|b", "`a`&#124;`b`"},
                           {"Jan  4", "`Jan`&#32;&#32;`4`"},
                           {"{{ a }}", "&#123;&#123;&#32;`a }}`"}};
  for (const auto& [text, spelt] : spellings)
    EXPECT_EQ(filled("a.md", "Is " + in_line("value a b"), text), "Is " + in_line("value a b", spelt));
}

TEST(RecordFormats, CodeIsGuardedFromLiquidAndPrettier) {
  const std::string code = fenced("{{ a }}\n");
  EXPECT_EQ(filled("a.md", block("output a"), "{{ a }}"),
            block("output a", "<!-- {% raw %} -->\n" + code + "<!-- {% endraw %} -->\n"));
  EXPECT_EQ(filled("a.md", "{% raw %}\n\n" + block("output a"), "{{ a }}"),
            "{% raw %}\n\n" + block("output a", code));
  EXPECT_THAT(filled("a.md", block("output a"), "{% endraw %}"), Not(HasSubstr("{%")));
  EXPECT_THAT(filled("a.md", block("output a", "```js\n```\n"), "f( 1 )"),
              HasSubstr("<!-- prettier-ignore -->\n```js\n"));
}

TEST(RecordFormats, AMarkerInCodeIsAnExample) {
  const Files articles = {
      {"a.md",
       "!!! note\n\n        <!-- labrun ouput -->\n\n# labrun matrix\n\n```\n.. labrun output a\n```\n"},
      {"b.md",
       "````{code-block} md\n" + block("output a") + "````\n\n`{/* labrun x */}`\n\n../labrun is near\n"},
      {"a.mdx", "- ```mdx\n" + with_margin("  ", mdx("output a")) + "  ```\n\nWrite `{/* labrun\nx */}`.\n"},
      {"a.rst", "So::\n\n" + with_margin("  ", rst("output a")) + "\n.. _labrun:\n\n.. code-block:: md\n\n" +
                    with_margin("   ", block("output a")) + "\nWrite ``a <!-- labrun x -->``.\n"}};
  for (const auto& [name, article] : articles) EXPECT_EQ(filled(name, article, "new"), article);
}

TEST(RecordFormats, WhatLooksLikeAMarkerAndIsNotLiveIsRefused) {
  const std::vector<std::array<std::string, 3>> faults = {
      {"a.adoc", "// labrun output a\n", ": labrun cannot write this format"},
      {"a.md", mdx("output a"), ":1: \"{/* labrun\" looks like a marker; in Markdown, write \"<!-- labrun"},
      {"a.md", rst("output a"), ":1: \".. labrun\" looks like a marker"},
      {"a.md", "\n% labrun output a\n", ":2: \"% labrun\" looks like a marker"},
      {"a.md", "[//]: # (labrun output a)\n", "looks like a marker"},
      {"a.md", "{% comment %} labrun snippet a {% endcomment %}\n", "looks like a marker"},
      {"a.md", "{{/* labrun output a */}}\n", "looks like a marker"},
      {"a.md", "# labrun output a\n\n# /labrun\n", ":3: \"# /labrun\" looks like a marker"},
      {"a.md", ":::note\n\n" + with_margin("    ", block("output a")), ":3: this marker is indented"},
      {"a.md", "<Tab>\n\n" + with_margin("    ", block("output a")), ":3: this marker is indented"},
      {"a.md", "```{mine}\n" + block("output a") + "```\n", ":2: labrun cannot tell whether this directive"},
      {"a.mdx", with_margin("    ", block("output a")), "in MDX, write \"{/* labrun"},
      {"a.mdx", mdx("output a/*/b"), ":1: MDX allows no */ in a comment"},
      {"a.mdx", "{/* labrnu output a */}\n", "looks like a marker"},
      {"a.mdx", "A {/* labrun value a b */}\n\nB {/* /labrun */}\n", ":3: the region of line 1 must end"},
      {"a.mdx", "| {/* labrun value a b */} | mine {/* /labrun */} |\n", ":1: the region of line 1 must end"},
      {"a.rst", block("output a"), "in reStructuredText, write \".. labrun"},
      {"a.rst", ".. labrun:: output a\n", "\".. labrun::\" looks like a marker"},
      {"a.rst", "Text\n" + rst("output a"), ":2: reStructuredText does not take this marker for a comment"},
      {"a.rst", rst("output a") + "\n   Lost\n", ":2: the text indented under this marker"},
      {"a.rst", ".. Old\n\n" + with_margin("   ", rst("output a")),
       ":3: this marker is indented under a comment"},
      {"a.rst", rst("value a b") + rst("value c b"), ":3: a region above defines |b| too"}};
  for (const auto& [name, article, message] : faults)
    EXPECT_THAT(refusal_of(name, article), AllOf(StartsWith(name), HasSubstr(message))) << article;
}

using RecordSites = RecordLab;

TEST_F(RecordSites, ShortcodesAreEscapedOnlyWhereHugoBuildsTheArticle) {
  passing("b", "{{< x >}}\n");
  for (const char* file : {"blog/content/post/a.md", "other/content/a.md"}) write(file, block("output b"));
  write("blog/hugo.toml", "");
  ASSERT_THAT(labrun({"record", "blog/content/post/a.md", "other/content/a.md"}),
              Exits(0, "2 records updated"));
  EXPECT_EQ(read("blog/content/post/a.md"), block("output b", fenced("{{</* x */>}}\n")));
  EXPECT_THAT(read("other/content/a.md"), HasSubstr(fenced("{{< x >}}\n")));
  EXPECT_THAT(labrun({"record", "--check", "blog/content/post/a.md"}), Exits(0, ""));
  passing("b", "{{< x\n");
  EXPECT_THAT(labrun({"record", "blog/content/post/a.md"}), Exits(2, "a.md:1: Hugo cannot show"));
}

TEST_F(RecordSites, TheLabsWordsReplaceTheEnglishOnes) {
  write("lab.json",
        R"({"words": {"Row": "Строка", "section": "Раздел", "No row diverges.": "Различий нет."}})");
  EXPECT_THAT(recorded(block("matrix a")), HasSubstr("\nРазличий нет.\n\n| Раздел | Строка | sh |\n"));
  write("lab.json", R"({"words": {"secton": "Раздел"}})");
  EXPECT_THAT(labrun({"record"}), Exits(2, R"(no word "secton"; did you mean "section"?)"));
}

}  // namespace
}  // namespace labrun

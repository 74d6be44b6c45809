// Articles as people write and save them, and markers as people get them wrong.
#include "article/markdown_tree.hpp"
#include "support/records.hpp"

namespace labrun {
namespace {

using RecordMarkdown = RecordLab;

TEST_F(RecordMarkdown, FrontMatterABomCrlfAndOtherScriptsSurvive) {
  passing("б", "состояние  готово 完\n");
  const auto article = [](bool full) {
    const std::string text =
        "\ufeff---\ntitle: Отмена\nfence: |\n ```\n---\n\nТекст  \n\n<!--   labrun  output\tб-->  \n" +
        (full ? fenced("состояние  готово 完\n") : "") + "<!--/labrun-->\n\n\n它 " +
        in_line("value б\n  'состояние'", full ? "готово 完" : "?");
    return replace_all(text, "\n", "\r\n");
  };
  EXPECT_EQ(recorded(article(false)), article(true));
  EXPECT_THAT(recorded("\ufeff" + block("output б")),
              StartsWith("\ufeff<!-- labrun output б -->\n```text\n"));
}

TEST_F(RecordMarkdown, RegionsStayInsideTheirListsQuotesAndCells) {
  passing("b", "x|y  1\n\n  z\n");
  EXPECT_EQ(recorded("> 1. <!-- labrun output b -->\n>    <!-- /labrun -->\n"),
            "> 1. <!-- labrun output b -->\n>    ```text\n>    x|y  1\n>\n>      z\n>    ```\n>    <!-- "
            "/labrun -->\n");
  const std::string head = "| a | b |\n|---|---|\n| ";
  EXPECT_EQ(recorded(head + in_line(R"(value b "x\|y")") + " | end |\n"),
            head + in_line(R"(value b "x\|y")", "1") + " | end |\n");
}

TEST_F(RecordMarkdown, MarkersInCodeAndOtherCommentsAreLeftAlone) {
  const std::string examples = "~~~\n" + block("output nobody") + "~~~\n\n    <!-- labrun ouput -->\n\n`" +
                               in_line("value nobody") +
                               "` and \\<!-- labrun -->\n\n<!-- label the index -->\n\nIs ";
  EXPECT_EQ(recorded(examples + in_line("value a state")), examples + in_line("value a state", "ready"));
}

TEST_F(RecordMarkdown, QuotedTextStaysText) {
  passing("b",
          "row  a|b <N> --> *c* `d` <!-- /labrun -->\n````\n<!-- /labrun -->\n<!-- labrun output b -->\n");
  const std::string html =
      MarkdownTree(recorded(block("output b") + "\n| h |\n|---|\n| " + in_line("value b row") + " |\n"))
          .html();
  EXPECT_EQ(occurrences(replace_all(replace_all(html, "<code>", ""), "</code>", ""),
                        "a|b &lt;N&gt; --&gt; *c* `d` &lt;!-- /labrun --&gt;"),
            2)
      << html;
  EXPECT_THAT(html,
              HasSubstr("\n````\n&lt;!-- /labrun --&gt;\n&lt;!-- labrun output b --&gt;\n</code></pre>"));
}

TEST_F(RecordMarkdown, ABadMarkerIsRefusedWithItsLine) {
  const std::string value = in_line("value a state");
  const Files faults = {
      {block("ouput a"), R"(1: unknown kind of region "ouput"; did you mean "output"?)"},
      {block("output a secton=1"), R"(1: `output` has no option "secton"; did you mean "section"?)"},
      {"<!-- labrnu output a -->\n<!-- /labrnu -->\n", "1: \"<!-- labrnu\" looks like a marker"},
      {"<!-- Labrun output a -->\n<!-- /Labrun -->\n", "1: \"<!-- Labrun\" looks like a marker"},
      {"<!--\u00a0labrun output a -->\n", "1: this marker has a no-break space"},
      {"<!-- labrun:output a -->\n", "1: \"<!-- labrun:output\" looks like a marker"},
      {"<!— labrun output a —>\n", "1: \"<!— labrun\" looks like a marker"},
      {"<!-- labrun output a -->\n<!--/labrun\n", "2: this marker does not end in -->"},
      {"<!-- labrun output a -->\n\nText\n", "1: this region has no <!-- /labrun -->"},
      {"<!-- labrun output a -->\n" + block("output a"), "2: the region of line 1 has no <!-- /labrun -->"},
      {"Text\r\n\r\n<!--/labrun-->\r\n", "3: this <!-- /labrun --> closes no region"},
      {"Text\n" + value, "2: an inline marker cannot start a line"},
      {"- " + value, "1: an inline marker cannot start a line"},
      {"Text " + block("output a"), "1: this kind of region is a block"},
      {"A <!-- labrun value a state -->\n\nB <!-- /labrun -->", "3: the region of line 1 must end in the"},
      {"> " + block("output a"), "2: the region of line 1 must end in the"},
      {"<details>\n" + block("output a"), "2: this marker is inside other HTML"},
      {"---\ntitle: Is " + value + "\n---\n", "2: a region cannot be in the front matter"},
      {"| h |\n|---|\n| " + in_line("value a x|y") + " |\n", "3: Markdown does not take this marker"},
      {"A " + in_line("value a “state”"), "1: “ is a typographic quotation mark"},
      {"A " + in_line("value a \"state"), "1: a quotation mark is not closed"},
      {"A " + in_line("value a two words"), "1: write `value ID \"LABEL\"`"},
      {"A " + in_line("value a --flag"), "1: Markdown allows no --"},
      {block("output a nth=0"), "1: nth= is a number from 1 up"},
      {block("output a section=1 section=2"), "1: section= is given twice"},
      {block("matrix a rows=some"), "1: rows= is diverging or identical"}};
  for (const auto& [article, message] : faults) expect_refusal(article, "records/a.md:" + message);
  expect_refusal(std::string("\xff\xfe<\0", 4), "records/a.md is saved as UTF-16");
}

TEST_F(RecordMarkdown, AFenceThatLostItsEndDoesNotCostTheTextAfterIt) {
  expect_refusal(
      block("output a", "```text\nold\n") + "\nMy own words.\n\n" + block("output a", fenced("old\n")),
      "records/a.md:1: this region holds another marker as code");
  expect_refusal("A stray ` and " + in_line("cite colorsys.py def nth=1"), "look for a stray backtick");
}

}  // namespace
}  // namespace labrun

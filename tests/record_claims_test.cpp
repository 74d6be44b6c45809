// A snippet as text: its code, its program, and the comments that show its output.
#include "article/program.hpp"
#include "support/articles.hpp"
#include "support/records.hpp"

namespace labrun {
namespace {

std::string claims_filled(std::string_view code, const std::string& output) {
  const std::string text = filled("a.md", snippet("s", "python", code), output);
  const std::size_t start = text.find("python\n") + 7;
  return text.substr(start, text.rfind("```") - start);
}

TEST(RecordClaims, EachIsRewrittenWhereItStands) {
  EXPECT_EQ(claims_filled("a()\n#> 1\nif b:\n    c()\n    #>\n", "2\n  3\n"),
            "a()\n#> 2\nif b:\n    c()\n    #>   3\n");
  EXPECT_EQ(claims_filled("a();\n//> 1\n", "1\n\n2\n"), "a();\n//> 1\n//>\n//> 2\n");
  EXPECT_EQ(claims_filled("a()\n#>1  \n", "1 \n"), "a()\n#>1  \n");
  EXPECT_EQ(claims_filled("a()\n", "1\n"), "a()\n");
  EXPECT_EQ(claims_filled("a()\n\n#> 1\n", ""), "a()\n\n");
}

TEST(RecordClaims, ANewLineJoinsTheClaimThatItsWordsPointTo) {
  EXPECT_EQ(claims_filled("a()\n#> x\n#> y\nb()\n#> z\n", "w\nx\ny\nz\n"),
            "a()\n#> w\n#> x\n#> y\nb()\n#> z\n");
  EXPECT_EQ(claims_filled("a()\n#> x\n#> y\nb()\n#> z\n", "y\nz\n"), "a()\n#> y\nb()\n#> z\n");
  EXPECT_EQ(claims_filled("each('step')\n#>\nprint('done')\n#>\n", "step 1\nstep 2\ndone\n"),
            "each('step')\n#> step 1\n#> step 2\nprint('done')\n#> done\n");
}

TEST(RecordClaims, AProgramIsTheCodeBeforeItTheTemplateAndTheBlock) {
  const Article article = parse_article("a.md", snippet("a", "python", "one\n#> 1\n") +
                                                    snippet("b after=a in=t", "python", "two\n\nthree\n") +
                                                    snippet("c after=b in=t", "python", "four\n"));
  const Template frame{"t", "head\n  {snippet}\ntail\n"};
  const auto program = [&](const std::vector<const Snippet*>& chain) {
    return program_of(article, chain, {"divide"},
                      [&](const std::string&) -> const Template& { return frame; });
  };
  const Snippet* const all = article.snippets.data();
  EXPECT_EQ(program({all}).text, "one\n");
  EXPECT_EQ(program({all, all + 1}).text, "one\ndivide\nhead\n  two\n\n  three\ntail\n");
  EXPECT_THAT(program({all, all + 1}).places,
              ElementsAre("a.md:3", "a.md:7", "t:1", "a.md:9", "a.md:10", "a.md:11", "t:3"));
  EXPECT_EQ(program({all, all + 1, all + 2}).text, "one\nhead\n  two\n\n  three\n  divide\n  four\ntail\n");
}

TEST(RecordClaims, AMarkerBelowItsTwoDotsIsAMarkerToo) {
  EXPECT_EQ(
      parse_article("a.rst", "..\n   labrun output a\n\n::\n\n   old\n\n..\n   /labrun\n").regions.size(), 1);
}

TEST(RecordClaims, ABadSnippetIsRefusedWithItsLine) {
  const std::string good = snippet("a", "sh", "true\n");
  const Files faults = {
      {"<!-- labrun snippet a -->\nText\n", "1: a whole code block must follow"},
      {"<!-- labrun snippet a -->\n```sh\ntrue\n", "1: a whole code block must follow"},
      {snippet("a", "", "true\n"), "1: this snippet's code block names no language"},
      {snippet("a", "sh", "#> 1\n"), "1: this snippet has no code"},
      {snippet("a", "sh", "echo '#> 1'\necho 1  #> 2\n"), "1: line 4 shows output after its code"},
      {snippet("a", "python", "print(1)#>2\n"), "1: line 3 shows output after its code"},
      {snippet("a", "python", "print(1)  # it's #> 2\n"), "1: line 3 shows output after its code"},
      {snippet("a", "sh", "(($#>0))\necho ${#x}  #> 2\n"), "1: line 4 shows output after its code"},
      {snippet("a", "python", "s = '''\n#> a\n'''\n"), "1: line 4 starts with #> inside a string"},
      {snippet("a", "sh", "cat <<END\nEND\n#> a\ncat <<'END'\n#> b\nEND\n"),
       "1: line 7 starts with #> inside a string"},
      {snippet("a", "python", "print(1)\n# > 2\n"), "1: line 4 starts with \"# >\""},
      {snippet("../a", "sh", "true\n"), "1: a snippet's name is"},
      {good + good, "6: a snippet above is named \"a\" too"},
      {snippet("b after=a", "sh", "true\n") + good, "1: after=a names no snippet above"},
      {block("output a", good), "2: the region of line 1 has no"},
      {"Text " + good, "1: a snippet's marker needs a line of its own"}};
  for (const auto& [article, message] : faults)
    EXPECT_THAT(refusal_of("a.md", article), StartsWith("a.md:" + message));
}

}  // namespace
}  // namespace labrun

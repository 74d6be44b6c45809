// Code blocks of articles, run as probes by every command.
#include "support/records.hpp"

namespace labrun {
namespace {

class Snippets : public RecordLab {
 protected:
  std::string blessed_and_recorded(std::string_view article) const {
    write("records/a.md", article);
    EXPECT_THAT(labrun({"bless", "records/a.md"}), Exits(0, "")) << article;
    return recorded(article);
  }
};

TEST_F(Snippets, ABlockIsAProbeWithAGoldenAndItsCommentsShowTheOutput) {
  const auto article = [](const std::string& shown) {
    return snippet("py", "python", "print(6 * 7)\n#>" + shown) +
           snippet("js", "js", "console.log(6 * 7)\n//>" + shown) +
           snippet("esm", "javascript",
                   "import {EOL} from 'os'\nprocess.stdout.write(await 42 + EOL)\n//>" + shown) +
           snippet("sh", "sh", "echo $((6 * 7))\n#>" + shown) +
           snippet("bash", "bash", "all=(41 42); echo ${all[1]}\n#>" + shown) +
           snippet("mute", "sh", "echo 42\n");
  };
  EXPECT_EQ(blessed_and_recorded(article("\n")), article(" 42\n"));
  EXPECT_EQ(each(results({"check", "records/a.md"}), "probe"),
            "records/a/bash records/a/esm records/a/js records/a/mute records/a/py records/a/sh");
  EXPECT_EQ(read("expected/records/a/py.txt"), "42\n");

  write("records/a.md", article(" 43\n"));
  EXPECT_THAT(labrun({"check"}), Exits(0, ""));
  EXPECT_THAT(labrun({"record", "--check"}), Exits(1, "OUTDATED records/a.md"));
  EXPECT_EQ(read("records/a.md"), article(" 43\n"));
}

TEST_F(Snippets, MdxAndRstHoldThemToo) {
  const auto mdx = [](const std::string& shown) {
    return "{/* labrun snippet s */}\n\n```sh\necho m\n#>" + shown + "\n```\n";
  };
  const auto rst = [](const std::string& shown) {
    return ".. labrun snippet s\r\n\r\n.. code-block:: python\r\n\r\n   if 1:\r\n       print('r')\r\n   #>" +
           shown + "\r\n";
  };
  write("records/m.mdx", mdx(""));
  write("records/r é.RST", rst(""));
  EXPECT_THAT(shell("labrun bless && labrun record && labrun check"), Exits(0, "2 snippets"));
  EXPECT_EQ(read("records/m.mdx"), mdx(" m"));
  EXPECT_EQ(read("records/r é.RST"), rst(" r"));
}

TEST_F(Snippets, AfterRunsTheEarlierCodeWithoutItsOutputAndInWrapsTheBlock) {
  write("records/_main.in", "def main():\r\n    {snippet}\r\n\r\nmain()\r\n");
  blessed_and_recorded(snippet("a", "python", "n = 1\nprint('first', end='')\n") +
                       snippet("b after=a", "python", "n += 1\nprint('second')\n") +
                       snippet("c after=b in=_main.in", "python", "print(n)\nreturn\n") +
                       snippet("d", "js", "const n = 3\nconsole.log('first')\n") +
                       snippet("e after=d", "js", "[n].forEach(one => console.log(one))\n") +
                       snippet("f", "sh", "n=4; echo first; set -x\n") +
                       snippet("g after=f", "sh", "echo $n\n"));
  EXPECT_EQ(read("expected/records/a/b.txt"), "second\n");
  EXPECT_EQ(read("expected/records/a/c.txt"), "2\n");
  EXPECT_EQ(read("expected/records/a/e.txt"), "3\n");
  EXPECT_EQ(read("expected/records/a/g.txt"), "+ echo 4\n4\n");
  EXPECT_THAT(labrun({"check", "--json", "records/_main.in"}), Exits(2, "is a snippet's template"));
}

TEST_F(Snippets, CompiledOnesShareATemplateAndAnErrorNamesItsLine) {
  write("lab.json", R"({"runtimes": {"gcc": {"gcc": "any", "flags": ["-Wall", "-Wpedantic", "-Werror"]}}})");
  fs::remove(root / "expected/a.txt");
  write("records/main.in", "#include <stdio.h>\nint main(void) {\n  {snippet}\n}\n");
  std::string article;
  for (const std::string language : {"c", "cpp"}) {
    article += snippet(language + "1 in=main.in", language, "int n = 7;\nprintf(\"%d\\n\", n);\n//>\n") +
               snippet(fmt::format("{0}2 after={0}1 in=main.in", language), language,
                       "fprintf(stderr, \"%d\\n\", 6 * n);\n//>\n");
  }
  const std::string text = blessed_and_recorded(article + block("output cpp2 command=yes"));
  EXPECT_EQ(occurrences(text, "n);\n//> 7\n```"), 2);
  EXPECT_EQ(occurrences(text, "n);\n//> 42\n```"), 2);
  EXPECT_THAT(text, HasSubstr(fenced("$ g++ cpp2.cpp -o cpp2 -Wall -Wpedantic -Werror && ./cpp2\n42\n")));

  write("records/a.md", replace_all(text, "6 * n", "6 * m"));
  EXPECT_THAT(labrun({"check", "records/a/cpp2"}), Exits(1, "records/a.md:23: fprintf(stderr"));
}

TEST_F(Snippets, ABlockThatIsNeverReachedDoesNotPass) {
  write("records/a.md", snippet("a", "sh", "echo 1; exit\n") + snippet("b after=a", "sh", "false\n"));
  EXPECT_THAT(labrun({"bless"}), Exits(1, "this snippet never ran"));
  EXPECT_FALSE(exists("expected/records/a/b.txt"));
}

TEST_F(Snippets, AFailureNamesTheArticleAndTheLinesOfATraceback) {
  write("records/t.in", "def main():\n    {snippet}\nmain()\n");
  write("records/a.md", "# Title\n\n" + snippet("a", "python", "def half(n):\n    #>\n    return 1 / n\n") +
                            snippet("b after=a in=t.in", "python", "\nhalf(0)\n") +
                            snippet("js", "js", "1\nnull.x\n") + snippet("sh", "sh", "true\nnonesuch\n"));
  for (const char* command : {"bless", "check", "record"}) {
    const Finished run = labrun({command});
    EXPECT_THAT(run, Exits(1, "the snippet is at records/a.md:10\n")) << command;
    for (const char* place :
         {"records/t.in:3: main()", "records/a.md:13: half(0)", "records/a.md:7: return 1 / n",
          "records/a.md:19: null.x", "records/a.md:25: nonesuch"})
      EXPECT_THAT(run.out, HasSubstr(place)) << command;
  }
  write("expected/records/a/a.txt", "other\n");
  EXPECT_EQ(results({"check", "records/a/a"})[0]["snippet"],
            Json({{"article", "records/a.md"}, {"line", 3}}));
  environment["GITHUB_ACTIONS"] = "true";
  EXPECT_THAT(labrun({"check", "records/a/a"}), Exits(1, "::error file=records/a.md,line=3,"));
}

TEST_F(Snippets, RegionsQuoteThemByNameAndTheyHaveSettingsAndRuntimes) {
  declare_shells({"one", "two"},
                 R"("probes": {"records/a/who": {"exit": 3}, "records/a/late@one": {"skip": "no"}})");
  const std::string text =
      blessed_and_recorded(snippet("who", "sh", "echo \"name  $WHO\"; exit 3\n") +
                           snippet("late", "sh", "echo late $WHO\n#>\n") + block("output who runtime=two") +
                           "\nIt is " + in_line("value records/a/who name") + ".\n\n" + block("matrix who"));
  EXPECT_THAT(text, AllOf(HasSubstr("#> late two\n"), HasSubstr(fenced("name  two\n<exit 3>\n")),
                          HasSubstr("-->one<!--"), HasSubstr("| name | one | two |")));
  EXPECT_EQ(labrun({"matrix", "records/a/who", "--format", "json"}).json()["diverging"][0]["values"],
            Json({"one", "two"}));
}

TEST_F(Snippets, AnArticleAnywhereKeepsItsGoldensInTheLab) {
  write("lab.json", R"({"records": ["README.md", "*.md", "_posts/*.md", ".github/*.md", "../blog/*.md"]})");
  for (const char* article : {"README.md", "_posts/p.md", ".github/g.md", "../blog/b.md"})
    write(article, snippet("s", "sh", "echo 1\n#> 1\n"));
  EXPECT_THAT(shell("labrun bless --prune && labrun bless --prune && labrun check && labrun record --check"),
              Exits(0, "4 snippets"));
  for (const std::string id : {"README", "_posts/p", ".github/g", "blog/b"})
    EXPECT_TRUE(exists("expected/" + id + "/s.txt")) << id;
  write("_posts/p.md", snippet("renamed", "sh", "echo 1\n"));
  EXPECT_THAT(shell("labrun bless >/dev/null; labrun check"), Exits(2, "expected/_posts/p/s.txt"));
}

TEST_F(Snippets, OneThatCannotBeAProbeIsRefusedWithItsLine) {
  write("records/twice.in", "{snippet}\n{snippet}\n");
  const std::string shell = snippet("s", "sh", "true\n");
  const Files faults = {
      {snippet("s", "cobol", "x\n"),
       R"(a.md:1: no runtime takes this cobol snippet; declare one in lab.json with "files": ["*.cobol"])"},
      {snippet("s", "../../x", "x\n"), "a.md:1: \"/../x\" is no name of a language"},
      {snippet("s in=gone", "sh", "true\n"), "a.md:1: there is no template records/gone"},
      {snippet("s in=twice.in", "sh", "true\n"), "a.md:1: records/twice.in must have one line"},
      {shell + snippet("t after=s", "python", "1\n"), "a.md:6: after=s is in sh, and this snippet in python"},
      {snippet("a", "sh", "true\n") + block("output a"), "a.md:6: \"a\" is ambiguous: write records/a/a"}};
  for (const auto& [article, message] : faults) expect_refusal(article, message);

  std::string chain = snippet("s0", "sh", "true\n");
  for (int i = 1; i < 200; ++i)
    chain += snippet(fmt::format("s{} after=s{}", i, i - 1), "sh", std::string(8000, 'x') + "\n");
  expect_refusal(chain, "make too much code");

  write("records/a.md", "<!-- labrun ouput a -->\n");
  EXPECT_THAT(labrun({"check"}), Exits(0, "")) << "an article with no snippet is nothing to check";
  write("loose.md", shell);
  EXPECT_THAT(labrun({"record", "loose.md"}), Exits(2, "loose.md:1: this snippet is no probe"));
}

TEST_F(Snippets, TheSiteLinksABlockAndItsPageToEachOther) {
  write("records/b.md", snippet("a", "sh", "echo 1\n"));
  write("expected/records/b/a.txt", "1\n");
  blessed_and_recorded("# Title\n\n[b](b.md)\n\n" + snippet("s", "sh", "n=2\n") +
                       snippet("t after=s", "sh", "echo $n\n#>\n"));
  ASSERT_THAT(labrun({"site", "out"}), Exits(0, "4 probes and 2 records"));
  EXPECT_THAT(read("out/records/a.html"),
              AllOf(HasSubstr("probes/records/a/t.html"), HasSubstr("b.html\">b</a>")));
  EXPECT_THAT(read("out/probes/records/a/t.html"),
              AllOf(HasSubstr("records/a.html"), Not(HasSubstr("begins here"))));
  EXPECT_FALSE(exists("out/compare"));
}

}  // namespace
}  // namespace labrun

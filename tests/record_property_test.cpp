// What holds for every article, in each format.
#include "base/unicode.hpp"
#include "support/articles.hpp"
#include "support/property.hpp"
#include "support/workbench.hpp"

namespace labrun {
namespace {

struct Dialect {
  std::string file;
  Arguments prose;
  std::vector<std::array<std::string, 2>>
      containers;    // what comes before the first line, and before the others
  std::string code;  // with CODE for its lines
};

void PrintTo(const Dialect& dialect, std::ostream* stream) {
  *stream << dialect.file;
}

template <typename Item>
const Item& any_of(const std::vector<Item>& items) {
  return items[below(items.size())];
}

std::string any_line() {
  static const Arguments pieces = {"`",
                                   "```",
                                   "~~~",
                                   "<!-- /labrun -->",
                                   "<!-- labrun output a -->",
                                   "-->",
                                   "{/* /labrun */}",
                                   ".. /labrun",
                                   "|",
                                   "*",
                                   "_",
                                   "\\",
                                   "[",
                                   "](x)",
                                   " ",
                                   "\t",
                                   "é",
                                   "<N>",
                                   "&",
                                   "> ",
                                   "- ",
                                   "a",
                                   "{{",
                                   "{% endraw %}",
                                   "::",
                                   "#>",
                                   "1. "};
  std::string line = "a";
  for (std::size_t count = below(6); count > 0; --count) line.insert(below(2) * line.size(), any_of(pieces));
  return line;
}

// Each part stands in a container of its own. `outside` gets the text that must not change.
std::string any_article(const Dialect& dialect, Arguments& outside) {
  const Format& format = format_of(dialect.file);
  const std::string newline = below(2) == 0 ? "\n" : "\r\n";
  std::string article = below(2) == 0 ? "" : "\ufeff";
  outside = {article};
  const auto add = [&](const std::string& text) {
    article += replace_all(text, "\n", newline);
    outside.back() += replace_all(text, "\n", newline);
  };
  for (std::size_t count = 1 + below(5); count > 0; --count) {
    const auto& [first, further] = any_of(dialect.containers);
    const std::string words =
        any_of<std::string>({"output a", "matrix a", "value a b", "snippet s"}) + std::to_string(count);
    const bool is_inline = words[0] == 'v' && !format.comment_end.empty();
    add(fmt::format("Text\n\n{}\n\nMore\n\n{}{}{}{}", any_of(dialect.prose), first, is_inline ? "Is " : "",
                    format.marker("labrun " + words), is_inline ? "" : "\n"));
    if (words[0] == 's') {
      for (const auto line : split_lines(dialect.code)) {
        if (contains(line, "#>")) {
          article.append(further).append(line).append(newline);
          outside.emplace_back();
        } else {
          add(fmt::format("{}{}\n", further, line));
        }
      }
    } else {
      outside.emplace_back();
      add((is_inline ? "" : further) + format.closing_marker() + "\n");
    }
    add("\n");
  }
  return article;
}

Arguments outside_of(const Article& article) {
  std::map<std::size_t, std::size_t> spans;
  for (const Region& region : article.regions) spans[region.start] = region.end;
  for (const Snippet& snippet : article.snippets) {
    for (const Claim& claim : snippet.claims) spans[claim.lines.front().start] = claim.lines.back().end;
  }
  Arguments outside;
  std::size_t from = 0;
  for (const auto& [start, end] : spans) {
    outside.push_back(article.text.substr(from, start - from));
    from = end;
  }
  outside.push_back(article.text.substr(from));
  return outside;
}

using AnyRecord = testing::TestWithParam<Dialect>;

TEST_P(AnyRecord, ASecondFillChangesNothingAndNeitherTouchesTheTextOutside) {
  expect_always(150, [] {
    Arguments outside;
    const std::string text = any_line() + "\n\n" + any_line();
    const std::string once = filled(GetParam().file, any_article(GetParam(), outside), text);
    RC_ASSERT(filled(GetParam().file, once, text) == once);
    RC_ASSERT(outside_of(parse_article(GetParam().file, once)) == outside);
  });
}

TEST_P(AnyRecord, NoStaleRegionOrClaimIsTakenForCurrent) {
  expect_always(150, [] {
    Arguments outside;
    const std::string text = any_line() + "\n" + any_line();
    const Article article =
        parse_article(GetParam().file, filled(GetParam().file, any_article(GetParam(), outside), text));
    // One character more, anywhere, in one place only.
    std::string changed = text;
    changed.insert(character_start(text, below(text.size())),
                   any_of<std::string>({"x", "*", "`", "\\", "|", "_", "&"}));
    Filling filling = filling_with(article, text);
    const Filling other = filling_with(article, changed);
    const std::size_t place = below(article.regions.size() + article.snippets.size());
    if (place < article.regions.size()) {
      filling.contents[place] = other.contents[place];
    } else {
      filling.outputs[place - article.regions.size()] = changed;
    }
    std::string outcome;
    try {
      outcome = fill(article, filling);
    } catch (const Error& error) {
      RC_ASSERT(contains(error.what(), "holds another marker as code"));
    }
    RC_ASSERT(outcome != article.text);
  });
}

const std::string fenced_code = "```python\nprint(1)\n#> old\n```\n";

INSTANTIATE_TEST_SUITE_P(
    Formats, AnyRecord,
    testing::Values(
        Dialect{"a.md",
                {"# Заголовок", "a  \t", "`<!-- labrun x -->`", "~~~\n<!-- /labrun -->\n~~~", "***",
                 "<!-- note -->", "\377\0017\001", "| a |\n|---|\n| b |", "{% raw %}"},
                {{"", ""}, {"> ", "> "}, {"- ", "  "}, {"> 10. ", ">     "}, {"!!! note\n\n    ", "    "}},
                fenced_code},
        Dialect{"a.mdx",
                {"# Title", "import A from 'a'", "`{/* labrun x */}`", "~~~\n{/* /labrun */}\n~~~",
                 "<A b={1} />", "a ` b"},
                {{"", ""}, {"> ", "> "}, {"- ", "  "}, {"<Tab>\n      ", "      "}},
                fenced_code},
        Dialect{"a.rst",
                {"Title\n=====", "``.. labrun x``", "So::\n\n  .. /labrun", ".. A comment",
                 ".. _label:", "- a\n- b"},
                {{"", ""}, {"- ", "  "}, {".. note::\n\n   ", "   "}, {"Term\n\t", "\t"}},
                "\n.. code-block:: python\n\n   print(1)\n   #> old\n"}));

}  // namespace
}  // namespace labrun

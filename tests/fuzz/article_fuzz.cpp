// Any text is refused with an Error, or else filling its regions twice gives what filling them once does.
#include <cstdint>

#include "article/article.hpp"
#include "article/markdown.hpp"
#include "base/error.hpp"
#include "require.hpp"

namespace labrun {
namespace {

std::string filled(const Article& article) {
  std::vector<std::string> contents;
  for (const Region& region : article.regions) {
    require(region.start <= region.end && region.end <= article.text.size(), "a region lies in its text");
    contents.push_back(region.quote.is_inline() ? "`a.py:1`" : markdown_block("```\n\n<!-- /labrun -->\n"));
  }
  return fill_regions(article, contents);
}

void examine(const std::string& text) {
  std::string once;
  try {
    once = filled(parse_article("a.md", text));
  } catch (const Error&) {
    return;
  }
  require(filled(parse_article("a.md", once)) == once, "a second fill changes nothing");
}

// Markers are too long for chance to spell, so some bytes also stand for one.
std::string with_markers(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    if (c == 'O') {
      text += "<!-- labrun output a -->";
    } else if (c == 'V') {
      text += "<!-- labrun value a b -->";
    } else if (c == 'E') {
      text += "<!-- /labrun -->";
    } else {
      text += c == 'L' ? "<!-- labrun " : std::string(1, c);
    }
  }
  return text;
}

}  // namespace
}  // namespace labrun

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  labrun::examine(bytes);
  labrun::examine(labrun::with_markers(bytes));
  return 0;
}

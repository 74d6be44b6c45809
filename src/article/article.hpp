// The regions of a Markdown text, and the text with new content in them. No I/O.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "article/quote.hpp"
#include "base/files.hpp"

namespace labrun {

inline constexpr std::size_t article_limit = 4 * mebibyte;

// What lies between a pair of markers. That of a block is whole lines.
struct Region {
  Quote quote;
  std::size_t line = 0;  // of the opening marker
  std::size_t start = 0;
  std::size_t end = 0;
  std::string margin;                 // what keeps a block's lines inside their list item or quote
  std::string newline;                // of a block
  std::vector<std::string> examples;  // the markers in it that Markdown takes for code
};

struct Article {
  std::string name;
  std::string text;
  std::vector<Region> regions;

  // "records/a.md:12"
  std::string place_of(const Region& region) const;
};

// Throws, with the name and the line, at the first marker that is misspelt, misplaced or unpaired.
Article parse_article(std::string name, std::string text);

// The text with one piece of Markdown in each region, and every other byte as it was. Throws if that would
// lose a marker, or pass the limit.
std::string fill_regions(const Article& article, const std::vector<std::string>& contents);

}  // namespace labrun

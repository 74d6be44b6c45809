// The regions and snippets of an article, in any format. No I/O.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "article/format.hpp"
#include "article/quote.hpp"
#include "article/snippet.hpp"
#include "base/files.hpp"

namespace labrun {

inline constexpr std::size_t article_limit = 4 * mebibyte;

// What lies between a pair of markers. That of a block is whole lines.
struct Region {
  Quote quote;
  std::size_t line = 0;  // of the opening marker
  std::size_t start = 0;
  std::size_t end = 0;
  Surroundings around;
  std::string margin;                 // what keeps a block's lines inside their list item or quote
  std::string newline;                // of a block
  std::vector<std::string> examples;  // the markers in it that the format takes for code
};

struct Article {
  std::string name;
  std::string text;
  const Format* format = nullptr;
  std::vector<Region> regions;
  std::vector<Snippet> snippets;

  // "records/a.md:12"
  std::string place_of(std::size_t line) const;
  std::string place_of(const Region& region) const { return place_of(region.line); }

  // "records/a/shield", the id of its probe.
  std::string id_of(const Snippet& snippet) const;

  // What the region shows now.
  Content content_of(const Region& region) const;
};

// The name's suffix gives the format. Throws, with the name and the line, at the first marker that is
// misspelt, misplaced or unpaired.
Article parse_article(std::string name, std::string text);

// False only if the text surely has none. It is much quicker than parsing, and refuses nothing.
bool may_have_snippets(std::string_view text);

}  // namespace labrun

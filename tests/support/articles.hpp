// Fills articles with no lab and no process.
#pragma once

#include <string>

#include "article/fill.hpp"
#include "base/error.hpp"

namespace labrun {

// `text` goes into every region and snippet: as a value, as a cell, or as code.
inline Filling filling_with(const Article& article, const std::string& text) {
  Filling filling{.outputs = std::vector(article.snippets.size(), text)};
  for (const Region& region : article.regions) {
    const Block table = table_block(
        {{phrase_of("Row"), phrase_of("a")}, {phrase_of(text), phrase_of("(absent)", Run::Style::emphasis)}});
    const Block block = region.quote.kind == Quote::Kind::matrix ? table : code_block(text);
    filling.contents.push_back({region.quote.is_inline() ? paragraph_block(phrase_of(text)) : block});
  }
  return filling;
}

inline std::string filled(const std::string& name, const std::string& article, const std::string& text) {
  const Article parsed = parse_article(name, article);
  return fill(parsed, filling_with(parsed, text));
}

// Empty if it is not refused.
inline std::string refusal_of(const std::string& name, const std::string& article) {
  try {
    filled(name, article, "new");
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace labrun

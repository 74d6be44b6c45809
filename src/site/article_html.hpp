#pragma once

#include <map>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace labrun {

// The HTML below each block region, by the line of its opening marker.
using Captions = std::map<std::size_t, std::string>;

struct ArticleHtml {
  std::string title;
  std::string html;
  std::vector<Anchor> headings;  // of the second level
  SiteFiles images;
};

// From Markdown. Nothing in the result is active or loaded from elsewhere.
ArticleHtml article_html(const Article& article, const Site& site, const Captions& captions);

}  // namespace labrun

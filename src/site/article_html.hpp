#pragma once

#include <map>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace labrun {

// The HTML below each block, by the line of its opening marker.
struct Captions {
  std::map<std::size_t, std::string> of_regions;
  std::map<std::size_t, std::string> of_snippets;
};

struct ArticleHtml {
  std::string title;
  std::string html;
  std::vector<Anchor> headings;  // of the second level
  SiteFiles images;
};

// Nothing in the result is active or loaded from elsewhere.
ArticleHtml article_html(const std::string& name, std::string_view markdown, const Site& site,
                         const Captions& captions);

}  // namespace labrun

#pragma once

#include <map>
#include <string>
#include <vector>

#include "site/site.hpp"

namespace labrun {

struct ArticleContext {
  const Lab& lab;
  const std::map<std::string, std::string>& pages;  // of the lab's files, the article's own among them
  std::map<std::size_t, std::vector<const Probe*>> sources;  // of each block region, by its line
};

struct ArticleHtml {
  std::string title;
  std::string html;
  SiteFiles images;
};

// Nothing in the result is active or loaded from elsewhere: raw HTML is shown as text, the lab's images are
// copied, and a link that leads neither to the web nor to a page of the site is reduced to its text.
ArticleHtml article_html(const Article& article, const ArticleContext& context);

}  // namespace labrun

// Replaces the files of articles.
#pragma once

#include <string>
#include <vector>

#include "article/article.hpp"
#include "lab/articles.hpp"

namespace labrun {

// Gives each article its new text. Throws, and changes none, if one cannot be written or was saved since it
// was read.
void save_articles(const Lab& lab, const std::vector<Article>& articles,
                   const std::vector<std::string>& texts);

}  // namespace labrun

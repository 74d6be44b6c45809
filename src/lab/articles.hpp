// Finds and reads a lab's articles.
#pragma once

#include <string>
#include <vector>

#include "article/article.hpp"
#include "lab/lab.hpp"

namespace labrun {

enum class EmptyGlob { refused, allowed };

// Those that `records` in lab.json names, or else the articles in records/.
std::vector<fs::path> find_articles(const Lab& lab, EmptyGlob empty = EmptyGlob::refused);

// Each file once, named relative to the lab.
std::vector<Article> read_articles(const Lab& lab, const std::vector<fs::path>& files);

}  // namespace labrun

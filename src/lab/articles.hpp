// Where a lab's articles are.
#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

enum class EmptyGlob { refused, allowed };

// Those that `records` in lab.json names, or else the articles in records/.
std::vector<fs::path> find_articles(const Lab& lab, EmptyGlob empty = EmptyGlob::refused);

// It leads back to the file from the lab, and is that of a link rather than of its target.
std::string article_name(const Lab& lab, const fs::path& file);

}  // namespace labrun

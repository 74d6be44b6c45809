#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "article/article.hpp"

namespace labrun {

// What an article should show: the content of each region, and the output of each snippet.
struct Filling {
  std::vector<Content> contents;
  std::vector<std::string> outputs;

  // For some regions, by their index: what of their code counts when old and new are compared.
  using Blur = std::function<std::string(std::string_view code)>;
  std::map<std::size_t, Blur> blurs;
};

// The text in which each region and each claim reads as it should. One that does already is left as it is,
// and so is every other byte. Throws, with the place, if that would lose a marker or pass the limit.
std::string fill(const Article& article, const Filling& filling);

}  // namespace labrun

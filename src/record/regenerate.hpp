#pragma once

#include <string>
#include <vector>

#include "record/evidence.hpp"

namespace labrun {

// The text that each article should have, given evidence in which nothing failed. Throws, with the place of
// each, if what some regions ask for is absent or ambiguous.
std::vector<std::string> regenerate(const std::vector<Article>& articles, const Evidence& evidence);

}  // namespace labrun

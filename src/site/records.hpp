#pragma once

#include "site/site.hpp"

namespace labrun {

// Gives each article a page, on which every quoted block leads to its place on its probe's page. The site
// must have its probes and helpers.
void add_records(Site& site, const Evidence& evidence, const std::vector<Article>& articles,
                 const std::vector<std::string>& texts);

}  // namespace labrun

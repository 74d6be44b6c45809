#pragma once

#include <map>
#include <string>

#include "lab/lab.hpp"

namespace labrun {

// Each label of the site, by its key in lab/site_words.hpp.
using Words = std::map<std::string, std::string>;

// The lab's own where it has them, and English for the rest.
Words words_of_site(const Lab& lab);

}  // namespace labrun

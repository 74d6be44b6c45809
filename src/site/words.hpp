#pragma once

#include "lab/lab.hpp"
#include "lab/words.hpp"

namespace labrun {

// Every label of the site by its key: the lab's own where it has one, and else the English.
Words words_of_site(const Lab& lab);

}  // namespace labrun

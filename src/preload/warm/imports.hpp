// Importing ahead. Only the standard library is searched, and each name that was searched for is kept, so
// that a folder in which a plain run would have found that name first can be told.
#pragma once

#include "request.hpp"

namespace labrun::warm {

void import_ahead(Request& request);

// Discards the process if the folder holds a module that importing ahead passed over.
void check_shadows(const char* folder, Blame blame);

}  // namespace labrun::warm

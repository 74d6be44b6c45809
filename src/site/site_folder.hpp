#pragma once

#include "base/files.hpp"
#include "site/site.hpp"

namespace labrun {

// Writes the files, and removes those of an earlier site that are no longer part of it. A list in the folder
// says what labrun wrote there. Throws, and changes nothing, if a file is in the way that is not on that list
// or has been edited since.
void save_site(const Lab& lab, const fs::path& folder, const SiteFiles& files);

}  // namespace labrun

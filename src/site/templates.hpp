#pragma once

#include <string_view>

namespace labrun {

// A file of src/site/templates/, which cmake/Embed.cmake builds into the program.
std::string_view site_template(std::string_view name);

}  // namespace labrun

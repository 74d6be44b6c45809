#pragma once

#include <string_view>

namespace labrun {

// A file of src/cli/starter/, which cmake/Embed.cmake builds into the program.
std::string_view starter_file(std::string_view name);

}  // namespace labrun

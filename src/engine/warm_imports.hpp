#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// The modules that a parent may import ahead for this Python source: those that it imports before it does
// anything else, in order, up to the first that is not known to be the same whenever it is imported.
std::vector<std::string> imports_ahead(std::string_view source);

}  // namespace labrun

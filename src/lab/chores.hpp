#pragma once

#include <string_view>

namespace labrun {

// Whether a script seems to be for deploying, installing or cleaning up, rather than an example. It is only a
// guess, and no substitute for reading the list: it spares whoever types `labrun init && labrun` the worst.
bool is_a_chore(std::string_view path, std::string_view source);

}  // namespace labrun

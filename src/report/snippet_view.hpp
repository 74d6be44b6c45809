#pragma once

#include <string>

#include "engine/result.hpp"

namespace labrun {

// Where in its article a snippet that failed stands. Empty for any other result.
std::string snippet_details(const Result& result);

}  // namespace labrun

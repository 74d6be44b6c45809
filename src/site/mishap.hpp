#pragma once

#include <string>

#include "site/site.hpp"

namespace labrun {

// What a reader must be told of a result that is not a plain pass.
struct Mishap {
  std::string style;   // "ended" or "unjudged"; empty for a pass that exits 0
  std::string what;    // "exit status 1", "signal SIGABRT", "skipped"
  std::string detail;  // the last line of the output, or why there is none
};

Mishap mishap_of(const Result& result, const Words& words);

}  // namespace labrun

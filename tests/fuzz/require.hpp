#pragma once

#include <stdexcept>

namespace labrun {

// Nothing catches this, so libFuzzer prints the claim and saves the input.
inline void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

}  // namespace labrun

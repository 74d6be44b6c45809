// The masks of release 1.0.0 that have changed since. They only tell whether a golden needs `bless
// --upgrade`.
#pragma once

#include "normal/masks.hpp"

namespace labrun {

// What this mask did then.
Mask::Function as_first_released(const Mask& mask);

}  // namespace labrun

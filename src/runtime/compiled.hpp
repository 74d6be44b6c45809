#pragma once

#include "runtime/family.hpp"

namespace labrun {

Family go_family();
Family rust_family();
Family gcc_family();
Family clang_family();

}  // namespace labrun

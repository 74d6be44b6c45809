#pragma once

#include "runtime/family.hpp"

namespace labrun {

Family python_family();

// Sees to it that a probe imports what its author meant: no outdated bytecode, and no other probe in the
// place of a library's module.
Adapter python_imports_for(const LabView& lab);

}  // namespace labrun

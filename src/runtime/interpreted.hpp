#pragma once

#include "runtime/family.hpp"

namespace labrun {

Family node_family();
Family ruby_family();
Family perl_family();
Family php_family();

}  // namespace labrun

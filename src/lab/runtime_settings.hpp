// The "runtimes" of lab.json.
#pragma once

#include <string>
#include <vector>

#include "lab/json_node.hpp"
#include "runtime/runtime.hpp"

namespace labrun {

// From the whole of lab.json: those that it declares, or else the built-in ones.
std::vector<Runtime> read_runtimes(const JsonNode& lab);
std::vector<std::string> runtime_keys();

}  // namespace labrun

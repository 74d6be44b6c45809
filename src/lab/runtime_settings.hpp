// The "runtimes" of lab.json.
#pragma once

#include <string>
#include <vector>

#include "lab/json_node.hpp"
#include "runtime/runtime.hpp"

namespace labrun {

std::vector<Runtime> read_runtimes(const JsonNode& object);
std::vector<std::string> runtime_keys();

}  // namespace labrun

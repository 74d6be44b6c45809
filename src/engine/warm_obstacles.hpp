#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/environment.hpp"

namespace labrun {

// Why one interpreter, started in another folder and for no script, cannot stand in for this command.
std::optional<std::string> obstacle_to_forking(const std::vector<std::string>& argv, const fs::path& script,
                                               const Variables& variables);

}  // namespace labrun

// What a job's process is started with.
#pragma once

#include <vector>

#include "engine/plan.hpp"
#include "normal/masks.hpp"
#include "process/command.hpp"

namespace labrun {

// Variation 0 is what every check uses. The others change the hash seed and the allocator, to bring out
// output that depends on either.
Command command_for(const Job& job, const fs::path& scratch, int variation);

fs::path program_of(const Job& job);

std::vector<MaskedPath> masked_paths(const Job& job, const fs::path& scratch);

// Carries out the `copy` setting.
void fill_scratch(const Job& job, const fs::path& scratch);

}  // namespace labrun

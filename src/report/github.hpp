// What GitHub Actions reads: workflow commands in a step's output, and the job summary.
#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "golden/goldens.hpp"

namespace labrun {

// Files are named relative to `workspace`.
std::string github_annotations(const std::vector<Result>& results, const Lab& lab,
                               const std::vector<StaleGolden>& stale, const fs::path& workspace);

std::string github_summary(const std::vector<Result>& results, double seconds);

// Keeps a probe's text from being taken for a workflow command.
std::string without_workflow_commands(std::string_view text);

}  // namespace labrun

// What GitHub Actions reads: workflow commands in a step's output, and the job summary.
#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"
#include "golden/inventory.hpp"

namespace labrun {

bool is_on_github();

// Files are named relative to `workspace`.
std::string github_annotations(const std::vector<Result>& results, const Lab& lab,
                               const std::vector<StaleGolden>& stale, const fs::path& workspace);

// `taken` is the size of what the step has written there already.
std::string github_summary(const std::vector<Result>& results, double seconds, std::size_t taken);

// Keeps a probe's text from being taken for a workflow command.
std::string without_workflow_commands(std::string_view text);

// The same for a JSON or XML report on stdout, by escapes that its reader undoes.
std::string report_without_workflow_commands(std::string_view report);

}  // namespace labrun

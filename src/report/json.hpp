// The JSON reports. docs/ci.md describes their fields.
#pragma once

#include <string>
#include <vector>

#include "engine/overview.hpp"
#include "engine/result.hpp"
#include "golden/inventory.hpp"

namespace labrun {

std::string results_json(const std::vector<Result>& results, const std::vector<StaleGolden>& stale);
std::string matrix_json(const Matrix& matrix);
std::string overview_json(const Overview& overview);
std::string list_json(const Lab& lab, const std::vector<const Probe*>& probes,
                      const std::vector<StaleGolden>& stale);

// What was found for each runtime.
std::string runtimes_json(const std::vector<const Runtime*>& runtimes, const std::vector<Found>& finds);

}  // namespace labrun

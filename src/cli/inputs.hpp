// From the command line to a lab and its jobs.
#pragma once

#include <vector>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "engine/conclusion.hpp"
#include "engine/dossier.hpp"

namespace labrun {

// That of --lab, else the nearest one. Both throw if there is none.
fs::path lab_folder(const Options& options);
Lab open_lab(const Options& options);

// The folder of the lab that comes with labrun, if `run` is to use it: outside any lab, and not under CI.
std::optional<fs::path> bundled_lab(const Options& options);

// The selected probes on the selected runtimes. They are not ready yet.
std::vector<Job> plan_selection(const Lab& lab, const Options& options);

RunOptions run_options(const Options& options, Console& console);

inline Coverage usual_coverage(const Options& options) {
  return usual_coverage(!options.runtimes.empty());
}

}  // namespace labrun

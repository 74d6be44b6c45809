// The flag --on.
#pragma once

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "lab/lab.hpp"

namespace labrun {

// The selected probes, or the named files, as a lab whose runtimes are those of --on. It installs them, and
// throws if one cannot be had.
Lab open_lab_on(const Options& options, Console& console);

}  // namespace labrun

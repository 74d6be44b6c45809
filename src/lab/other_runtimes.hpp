// Labs whose runtimes were named on the command line.
#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// The selected probes of a lab, on these runtimes instead of its own. Where a probe has a runtime of the same
// family, the new one keeps its flags, variables, packages and build. Throws if a runtime takes none of the
// probes, or a selector names none that is taken.
Lab on_other_runtimes(Lab lab, const std::vector<std::string>& selectors,
                      const std::vector<Runtime>& runtimes);

// A lab of just these files, with no settings and no goldens.
Lab lab_of_files(const std::vector<std::string>& files, const std::vector<Runtime>& runtimes);

}  // namespace labrun

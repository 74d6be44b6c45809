// The steps that the commands which run probes have in common.
#pragma once

#include <chrono>
#include <vector>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "engine/check.hpp"
#include "golden/goldens.hpp"

namespace labrun {

// That of --lab, else the nearest one. Throws if there is none.
Lab open_lab(const Options& options);

// The folder of the lab that comes with labrun, if `run` is to use it: outside any lab, and not under CI.
std::optional<fs::path> bundled_lab(const Options& options);

// The selected probes on the selected runtimes. Stand-ins are allowed only if the command allows them and
// CI is not set.
std::vector<Job> plan_selection(const Lab& lab, const Options& options, PlanOptions plan);

RunOptions run_options(const Options& options, Console& console);

// 2 if nothing ran or a runtime that is required is missing, and then it says which; else 1 if anything
// failed.
int exit_status(const std::vector<Result>& results, const Options& options, Console& console);

// Prints the totals and the next steps, and writes the reports that were asked for or that CI reads.
void report_results(const Lab& lab, const std::vector<Job>& jobs, const std::vector<Result>& results,
                    const std::vector<StaleGolden>& stale, double seconds, const Options& options,
                    Console& console);

// Whether a missing runtime fails the command.
bool runtimes_required(const Options& options);

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace labrun

// From results to totals, report files and the exit status.
#pragma once

#include <vector>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "engine/conclusion.hpp"

namespace labrun {

// Throws if a report that was asked for would go where it must not. For before any probe has run.
void check_report_files(const Lab& lab, const Options& options);

// To a file or, for "-", to stdout.
void write_report(const Lab& lab, const std::string& destination, std::string text, Console& console);

// Prints the totals and the next steps, and writes the reports that were asked for or that CI reads.
void report_results(const Lab& lab, const std::vector<Result>& results, const std::vector<StaleGolden>& stale,
                    const Coverage& coverage, double seconds, const Options& options, Console& console);

// Also says why, if it is 2.
int exit_status(const std::vector<Result>& results, const Coverage& coverage, Console& console);

}  // namespace labrun

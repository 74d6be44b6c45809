#include "cli/inputs.hpp"

#include "base/error.hpp"
#include "lab/select.hpp"

namespace labrun {

fs::path lab_folder(const Options& options) {
  if (!options.lab.empty()) return options.lab;
  if (const auto root = find_lab(fs::current_path())) return *root;
  fail(
      "there is no lab here: no lab.json or probes folder in {} or above it; `labrun init` starts one, and "
      "--lab names one",
      fs::current_path().string());
}

Lab open_lab(const Options& options) {
  Lab lab = load_lab(lab_folder(options));
  refuse_untaken_probes(lab);
  return lab;
}

std::optional<fs::path> bundled_lab(const Options& options) {
  if (!options.lab.empty() || under_ci() || find_lab(fs::current_path())) return std::nullopt;
  const auto settings = find_bundled("../lab.json", "../share/labrun/lab/lab.json");
  return settings ? std::optional(settings->parent_path()) : std::nullopt;
}

std::vector<Job> plan_selection(const Lab& lab, const Options& options) {
  return plan_jobs(lab, select_probes(lab, options.operands, options.command_names), options.runtimes);
}

RunOptions run_options(const Options& options, Console& console) {
  RunOptions run;
  run.most_jobs = static_cast<std::size_t>(options.jobs);
  if (options.fast) run.clock = ClockKind::fast;
  if (options.fast) run.starts_warm = true;
  if (!options.clock.empty()) run.clock = options.clock == "fast" ? ClockKind::fast : ClockKind::real;
  run.progress = [&console](const std::string& text) { console.progress(text); };
  return run;
}

}  // namespace labrun

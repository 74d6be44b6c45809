#include "cli/reports.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "golden/gate.hpp"
#include "report/github.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

// /dev/null, a pipe or one of labrun's own descriptors, which must not be replaced.
bool is_stream(const std::string& destination) {
  std::error_code ignored;
  return destination.starts_with("/dev/std") || destination.starts_with("/dev/fd/") ||
         fs::is_other(destination, ignored);
}

// What a rerun needs in order to go as this one did.
std::string flags_to_repeat(const Options& options) {
  std::string flags = options.lab.empty() ? "" : " --lab " + shell_quote(options.lab);
  if (!options.clock.empty()) flags += " --clock " + options.clock;
  return options.fast ? flags + " --fast" : flags;
}

}  // namespace

void check_report_files(const Lab& lab, const Options& options) {
  Gate gate(lab);
  std::vector<fs::path> files;
  for (const auto& destination : {options.json, options.junit}) {
    if (destination.empty() || destination == "-" || is_stream(destination)) continue;
    gate.check({Edit::Kind::report, destination, ""});
    std::error_code ignored;
    files.push_back(fs::weakly_canonical(fs::absolute(destination), ignored));
  }
  if (files.size() == 2 && files[0] == files[1])
    fail("--json and --junit cannot both go to {}", options.json);
}

void write_report(const Lab& lab, const std::string& destination, std::string text, Console& console) {
  if (destination == "-") {
    console.print_report(text);
  } else if (is_stream(destination)) {
    console.flush();
    append_to_file(destination, text);
  } else {
    Gate(lab).apply({{Edit::Kind::report, destination, std::move(text)}});
  }
}

void report_results(const Lab& lab, const std::vector<Result>& results, const std::vector<StaleGolden>& stale,
                    const Coverage& coverage, double seconds, const Options& options, Console& console) {
  const Style& style = console.style();
  const bool follows_nothing = options.quiet && std::ranges::none_of(results, is_failure, &Result::status);
  console.print((follows_nothing ? "" : "\n") + render_stale(stale, style) +
                render_unchecked(results, style) + render_totals(results, seconds, style) +
                (options.on.empty() ? render_next_steps(results, flags_to_repeat(options), style) : ""));
  if (!options.json.empty()) write_report(lab, options.json, results_json(results, stale), console);
  if (!options.junit.empty()) write_report(lab, options.junit, results_junit(results, coverage), console);
  if (!is_on_github()) return;
  const std::string workspace = environment_variable("GITHUB_WORKSPACE");
  console.annotate(
      github_annotations(results, lab, stale, fs::weakly_canonical(workspace.empty() ? "." : workspace)));
  if (const std::string summary = environment_variable("GITHUB_STEP_SUMMARY"); !summary.empty()) {
    std::error_code error;
    const std::size_t taken = fs::file_size(summary, error);
    append_to_file(summary, github_summary(results, seconds, error ? 0 : taken));
  }
}

int exit_status(const std::vector<Result>& results, const Coverage& coverage, Console& console) {
  const Conclusion conclusion = conclude(results, coverage);
  for (const auto& reason : conclusion.reasons) console.warn(printable("labrun: " + reason + "\n"));
  if (conclusion.kind == Conclusion::Kind::incomplete) return exit_misuse;
  return conclusion.kind == Conclusion::Kind::passed ? exit_passed : exit_failed;
}

}  // namespace labrun

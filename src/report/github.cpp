#include "report/github.hpp"

#include <fmt/format.h>

#include "article/markdown.hpp"
#include "base/environment.hpp"
#include "base/strings.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

std::string escape_data(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_data(text), ":", "%3A"), ",", "%2C");
}

std::string title_of(const Result& result) {
  return fmt::format("{} on {}: {}", result.job->probe->id, runtime_label(*result.job),
                     name_of(result.status));
}

}  // namespace

bool is_on_github() {
  return environment_variable("GITHUB_ACTIONS") == "true";
}

std::string github_annotations(const std::vector<Result>& results, const Lab& lab,
                               const std::vector<StaleGolden>& stale, const fs::path& workspace) {
  std::string out;
  const auto annotate = [&](std::string_view level, const fs::path& file, std::size_t line,
                            std::string_view title, std::string_view text) {
    out += fmt::format("::{} file={},line={},title={}::{}\n", level,
                       escape_property(file.lexically_proximate(workspace).string()), line,
                       escape_property(title), escape_data(replace_all(trim(text), "##[", "##<0x5b>")));
  };
  for (const auto& result : results) {
    if (!is_failure(result.status)) continue;
    const Probe& probe = *result.job->probe;
    const bool at_golden = !result.diff.empty() && !probe.snippet;
    annotate("error", at_golden ? lab.root / result.golden : lab.path_of(probe),
             at_golden ? result.diff.front().line : (probe.snippet ? probe.snippet->line : 1),
             title_of(result), result_details(result));
  }
  for (const auto& golden : stale)
    annotate("warning", lab.root / golden.file, 1, "stale golden", golden.reason);
  return out;
}

std::string github_summary(const std::vector<Result>& results, double seconds, std::size_t taken) {
  constexpr std::size_t most_bytes = mebibyte - 1000;  // GitHub drops a step's summary that passes 1 MiB
  std::string out = "## labrun\n\n" + render_totals(results, seconds);
  if (const std::string unchecked = render_unchecked(results); !unchecked.empty())
    out += "\n" + markdown_block(unchecked);
  if (taken + out.size() > most_bytes) return "";
  for (const auto& result : results) {
    if (!is_failure(result.status)) continue;
    const std::string part =
        fmt::format("\n### {}\n\n{}", markdown_text(title_of(result)),
                    markdown_block(result_details(result), result.diff.empty() ? "text" : "diff"));
    // Half of what is left, so that the next command of the step has room too.
    if (out.size() + part.size() > (most_bytes - taken) / 2)
      return out + "\nThe log has the other failures.\n";
    out += part;
  }
  return out + "\n";
}

std::string report_without_workflow_commands(std::string_view report) {
  if (report.starts_with('{'))
    return replace_all(report, "##[", R"(##\u005b)");  // its lines all begin with JSON
  return replace_all(replace_all(report, "##[", "##&#91;"), "::", ":&#58;");
}

std::string without_workflow_commands(std::string_view text) {
  // The runner skips leading white space of any script, and takes the old ##[ form anywhere in a line.
  static const Regex command(R"((?m)^([\s\pZ]*)::)");
  std::string safe = replace_all(text, "##[", "##<0x5b>");
  if (contains(safe, "::")) command.replace(safe, R"(\1<0x3a>:)");
  return safe;
}

}  // namespace labrun

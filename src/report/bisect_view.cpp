#include "report/bisect_view.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/groups.hpp"
#include "report/diff_view.hpp"

namespace labrun {
namespace {

std::string join_releases(const std::vector<Version>& releases, std::string_view separator = ", ") {
  std::vector<std::string> texts(releases.size());
  std::ranges::transform(releases, texts.begin(), &Version::text);
  return join(texts, separator);
}

std::string render_boundary(const Bisection::Boundary& boundary, const Style& style) {
  std::string doubt;
  if (boundary.skips_numbers) {
    doubt = fmt::format(", or at a release after {} that could not be had", boundary.before.text());
  } else if (!boundary.between.empty()) {
    doubt = fmt::format(", or at {}, which could not be had", join_releases(boundary.between, " or "));
  }
  const std::string source = fmt::format("from {} to {}", boundary.before.text(), boundary.after.text());
  return fmt::format("\n{}{}\n{}", style.bold("the output changes at " + boundary.after.text()), doubt,
                     indent(render_diff(boundary.diff, source, style), "    "));
}

}  // namespace

std::string render_unavailable(const Bisection& found, const Style& style) {
  std::string out;
  const auto reason_of = [&](std::size_t i) { return found.unavailable[i].reason; };
  for (const auto& group : equal_groups(found.unavailable.size(), reason_of)) {
    std::vector<Version> releases;
    releases.reserve(group.size());
    for (const std::size_t i : group) releases.push_back(found.unavailable[i].release);
    out += fmt::format("{} {}, which could not be had\n{}", style.yellow("stepped over"),
                       join_releases(releases), indent(printable(reason_of(group[0])), "    "));
  }
  return out;
}

std::string render_bisection(const Bisection& found, const Style& style) {
  std::string out = fmt::format("tried {}\n", join_releases(found.tried));
  for (const auto& boundary : found.boundaries) out += render_boundary(boundary, style);
  if (found.boundaries.empty())
    out += fmt::format("\nthe output is the same from {} to {}\n", found.tried.front().text(),
                       found.tried.back().text());
  if (!found.constant_failure) return out;
  return out + fmt::format("\n{}\n{}", style.red("the probe failed on every release, last with:"),
                           indent(last_lines(*found.constant_failure), "    "));
}

}  // namespace labrun

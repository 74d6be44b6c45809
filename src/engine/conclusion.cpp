#include "engine/conclusion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.hpp"

namespace labrun {

Coverage usual_coverage(bool names_runtimes) {
  if (names_runtimes) return {"--runtime names it"};
  return {under_ci() ? "CI is set" : ""};
}

Coverage check_coverage(bool names_runtimes, bool allows_missing) {
  if (allows_missing) return {};
  return {names_runtimes ? "--runtime names it" : "check leaves one out only with --allow-missing"};
}

std::vector<std::string> gaps_in(const Lab& lab, const std::vector<StaleGolden>& stale) {
  std::vector<std::string> gaps;
  if (!stale.empty())
    gaps.push_back(fmt::format("nothing checks {}", count_of(stale.size(), "stale golden")));
  std::set<const Runtime*> used;
  for (const auto& probe : lab.probes) used.insert(probe.runtimes.begin(), probe.runtimes.end());
  for (const auto& runtime : lab.runtimes) {
    if (runtime.place.empty() || used.contains(&runtime)) continue;
    gaps.push_back(
        fmt::format("{}: this runtime takes no probe; correct its \"files\", or remove it", runtime.place));
  }
  return gaps;
}

Conclusion conclude(const std::vector<Result>& results, const Coverage& coverage) {
  const auto any = [&](auto predicate) { return std::ranges::any_of(results, predicate, &Result::status); };
  const bool missing = any([](Status status) { return status == Status::missing; });
  const bool failed = any(is_failure);
  const bool ran =
      failed || any([](Status status) { return status == Status::pass || status == Status::xfail; });
  std::vector<std::string> reasons = coverage.gaps;
  if (missing && !coverage.needs_every_runtime.empty())
    reasons.push_back("a runtime is missing, and " + coverage.needs_every_runtime);
  if (!ran && missing) reasons.emplace_back("nothing ran: the probes lack their runtimes");
  if (!ran && !missing && !coverage.may_be_empty)
    reasons.emplace_back("nothing ran: every probe was skipped");
  if (!reasons.empty()) return {Conclusion::Kind::incomplete, std::move(reasons)};
  return {failed ? Conclusion::Kind::failed : Conclusion::Kind::passed, {}};
}

}  // namespace labrun

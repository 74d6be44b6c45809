#include "engine/git_bisect.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace labrun {
namespace {

bool ran_and_failed(const Result& result) {
  // An error with neither an exit status nor a setting that would allow it never ran, as after a failed
  // build.
  if (result.status == Status::error) return result.exit || !result.remedy.empty();
  return result.status == Status::fail || result.status == Status::timeout;
}

}  // namespace

Conclusion conclude_on_commit(const std::vector<Result>& results, Coverage coverage) {
  if (std::ranges::any_of(results, ran_and_failed)) return {Conclusion::Kind::failed, {}};
  if (const auto unjudged = std::ranges::count_if(results, is_failure, &Result::status); unjudged > 0)
    coverage.gaps.push_back(count_of(static_cast<std::size_t>(unjudged), "job") + " could not be judged");
  coverage.may_be_empty = false;
  return conclude(results, coverage);
}

}  // namespace labrun

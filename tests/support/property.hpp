// Property tests. The seed is fixed, so a failure repeats.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace labrun {

template <typename Testable>
void expect_always(int trials, Testable testable) {
  rc::detail::TestParams parameters;
  parameters.seed = 116720;
  parameters.maxSuccess = trials;
  const auto result = rc::detail::checkTestable(testable, rc::detail::TestMetadata{}, parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

inline std::size_t below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

}  // namespace labrun

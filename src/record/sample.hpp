// One real run as a reader would see it, for `sample=yes`.
#pragma once

#include <string>
#include <string_view>

#include "engine/result.hpp"

namespace labrun {

// The raw output with relative paths. What is private, and what the probe's `replace` hides, stays hidden.
class Sample {
 public:
  // The result must have passed, with its raw output and its context kept.
  explicit Sample(const Result& result);

  const std::string& text() const { return text_; }

  // Gives one text for the same lines of any run that matches the golden.
  std::string blurred(std::string_view lines) const;

 private:
  std::string text_;
  Rules blur_;
};

}  // namespace labrun

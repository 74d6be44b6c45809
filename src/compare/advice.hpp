#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "normal/normaliser.hpp"

namespace labrun {

struct VaryingLine {
  std::size_t number;  // from 1
  struct Reading {
    std::string text;
    std::size_t runs;  // 0 if it was not counted
  };
  std::vector<Reading> readings;  // commonest first
};

// What varies in a job's output, and what would settle it.
struct Variation {
  std::vector<VaryingLine> lines;
  std::size_t more_lines = 0;  // that vary and are not listed

  Rules advice{0};       // to add to the probe's own. It hides what varied and nothing else
  bool settles = false;  // whether that is enough

  // If every run agreed, and the text will vary later: what it holds, and the masks that keep it if false.
  std::optional<std::string> will_not_last;
  std::vector<std::string> kept_by;
};

// The texts are in normal form, one for each run.
Variation study_variation(const std::vector<std::string_view>& texts);

}  // namespace labrun

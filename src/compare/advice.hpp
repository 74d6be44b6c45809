#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "normal/normaliser.hpp"

namespace labrun {

struct VaryingLine {
  std::size_t number;  // from 1
  struct Reading {
    std::string text;
    std::size_t runs;
  };
  std::vector<Reading> readings;  // commonest first
};

// How the runs of one probe differ from each other, and what would make them agree.
struct Variation {
  std::size_t runs = 0;
  std::size_t outputs = 0;  // distinct ones
  std::vector<VaryingLine> lines;
  std::size_t more_lines = 0;  // that vary and are not listed

  Rules advice{0, {}, {}};  // to add to the probe's own
  bool settles = false;     // whether the advice makes all these runs agree
};

// The texts are in normal form, one for each run.
Variation study_variation(const std::vector<std::string_view>& texts);

}  // namespace labrun

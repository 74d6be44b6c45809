// The named masks. What they match is part of the stored format: a change here changes what goldens mean.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "normal/frames.hpp"
#include "normal/paths.hpp"

namespace labrun {

// Three bytes in a row, each given as the set that it is drawn from. An empty set is any byte.
using Hint = std::array<std::string_view, 3>;

// Gives <n>, <n2>, <n3> and so on to values, by their first appearance.
class Numbering {
 public:
  std::string placeholder(std::string_view stem, std::string_view value);

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
};

// What a mask may use beside the line. One serves a whole output.
struct MaskState {
  std::vector<MaskedPath> paths;
  std::vector<MaskedPath> spellings;  // of the paths, once a line has needed them
  std::vector<std::string> versions;  // the lines that `version` has masked
  FrameFolder frames;
  Numbering tasks;
  Numbering addresses;
  bool numbers_addresses = false;
  bool drop_line = false;
};

struct Mask {
  using Function = void (*)(std::string& line, MaskState& state);

  enum class Use {
    by_default,
    if_asked,
    or_refused,  // its text will not last, so bless stores none until a setting says which way
  };

  std::string_view name;
  Use use;
  Hint hint;  // every line that the mask can change holds this, so other lines skip it
  Function apply;
  std::string_view takes;  // for messages: "a test runner's timing"
};

// In the order in which they apply.
std::span<const Mask> all_masks();

// Bit i stands for all_masks()[i].
using MaskSet = std::uint64_t;
MaskSet default_masks();
std::vector<std::string> mask_names();

// 0 if there is no such mask.
MaskSet mask_named(std::string_view name);

// What the `timestamp` mask takes.
inline constexpr std::string_view timestamp_pattern =
    R"((?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?: \w{3} +\d+ [\d:]{8}(?: [A-Z]{3,4})? \d{4}|, \d+ \w{3} \d{4} [\d:]{8}))"
    R"(|\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?)"
    R"(|\d\d\.\d\d\.\d{4}|\d?\d:\d\d:\d\d(?:[.,]\d+)?)";

inline constexpr std::string_view masked_version = "Python <version>";

// Undoes the `version` mask, given the lines that it masked.
std::string restore_versions(std::string_view text, const std::vector<std::string>& versions);

}  // namespace labrun

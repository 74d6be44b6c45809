// The named masks. What they match is part of the stored format: a change here changes what goldens mean.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// A folder whose name varies between machines, and what stands for it.
struct MaskedPath {
  std::string path;
  std::string placeholder;
};

// Three bytes in a row, each given as the set that it is drawn from. An empty set is any byte.
using Hint = std::array<std::string_view, 3>;

// What a mask may use beside the line. One serves a whole output.
struct MaskState {
  std::vector<MaskedPath> paths;      // longest first
  std::vector<std::string> versions;  // the lines that `version` has masked
  std::string frame_indent;           // of the stack frames being folded
  bool drop_line = false;
};

struct Mask {
  std::string_view name;
  bool on_by_default;
  Hint hint;  // every line that the mask can change holds this, so other lines skip it
  void (*apply)(std::string& line, MaskState& state);
};

// In the order in which they apply.
std::span<const Mask> all_masks();

// Bit i stands for all_masks()[i].
using MaskSet = std::uint16_t;
MaskSet default_masks();
std::vector<std::string> mask_names();

// 0 if there is no such mask.
MaskSet mask_named(std::string_view name);

inline constexpr std::string_view masked_version = "Python <version>";

// Undoes the `version` mask, given the lines that it masked.
std::string restore_versions(std::string_view text, const std::vector<std::string>& versions);

}  // namespace labrun

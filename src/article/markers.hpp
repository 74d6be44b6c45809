#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace labrun {

inline constexpr std::size_t longest_marker = 4096;

// A comment, in any syntax, that is a marker or was evidently meant as one, and what the format makes of it.
struct Marker {
  enum class Setting {
    example,       // in code, or escaped
    own_lines,     // a block with nothing else in it
    running_text,  // in a paragraph, a heading or a table cell
    line_start,    // begins a block that goes on after it
    refused,
  };

  std::size_t start;  // of the comment
  std::size_t name;   // of the word that should be `labrun`
  std::size_t line;
  Setting setting = Setting::refused;
  std::string_view objection;  // why it is refused
  std::size_t container = 0;   // equal for the markers of one paragraph, cell, list item or quote
  std::size_t fence_limit = 0;

  void refuse(std::string_view why) {
    setting = Setting::refused;
    objection = why;
  }
};

// In order, and not yet placed.
std::vector<Marker> find_markers(std::string_view text);

// Refuses those in the front matter, takes those after a backslash for examples, and returns where the text
// proper begins.
std::size_t place_outside_text(std::string_view text, std::vector<Marker>& markers);

}  // namespace labrun

#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace labrun {

// A comment that is a marker, or was evidently meant as one, and what Markdown makes of it.
struct Marker {
  enum class Setting {
    example,       // in code, or escaped
    own_lines,     // a block with nothing else in it
    running_text,  // in a paragraph, a heading or a table cell
    line_start,    // begins a block that goes on after it
    raw_html,      // inside other HTML
    front_matter,
    not_a_comment,
  };

  std::size_t start;  // of its `<`
  std::size_t name;   // of the word that should be `labrun`
  std::size_t line;
  Setting setting = Setting::not_a_comment;
  std::size_t container = 0;  // equal for the markers of one paragraph, cell, list item or quote
};

// In order.
std::vector<Marker> find_markers(std::string_view text);

}  // namespace labrun

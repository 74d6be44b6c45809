// All that differs between Markdown, MDX and reStructuredText.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "article/content.hpp"
#include "article/markers.hpp"

namespace labrun {

// A code block as it stands in an article.
struct Listing {
  std::string opening;  // its first lines, without their margin
  std::string language;
  std::string_view body;  // its lines of code in the article
  std::string code;       // the same lines without their margin, each ending in LF
};

// What around a region decides how its text must be written.
struct Surroundings {
  bool is_inline = false;
  bool is_airy = false;         // a blank line follows the opening marker
  bool in_liquid_raw = false;   // the author has switched Liquid off already
  bool in_hugo = false;         // Hugo builds the article
  std::size_t fence_limit = 0;  // a fence of so many backticks would end a directive around it; 0 if none
};

struct Format {
  std::string_view name;
  std::vector<std::string_view> suffixes;
  std::string_view comment_start;
  std::string_view comment_end;  // empty if a comment is a block, so that no region can be inline

  // Says of each marker where it stands.
  void (*place_markers)(std::string_view text, std::vector<Marker>& markers);

  // Removes the code block that `rest` begins with, blank lines and comments aside. Nothing if there is none.
  std::optional<Listing> (*take_listing)(std::string_view& rest);

  Content (*read)(std::string_view region, const Surroundings& around);

  // The lines of a block have no margin, and end in LF. Throws if the format cannot show the text.
  std::string (*write)(const Content& content, const Surroundings& around);

  // "<!-- labrun output ID -->"
  std::string marker(std::string_view words) const;
  std::string closing_marker() const { return marker("/labrun"); }
};

const Format& markdown_format();
const Format& mdx_format();
const Format& rst_format();

// By the file's suffix. Throws, naming the file, if it is of no format here.
const Format& format_of(std::string_view file_name);

}  // namespace labrun

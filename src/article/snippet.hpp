// A code block that is a probe, and the comments in it that show its output.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "article/format.hpp"
#include "article/quote.hpp"

namespace labrun {

// Neighbouring `#>` lines.
struct Claim {
  struct Line {
    std::string text;
    std::size_t start;  // in the article
    std::size_t end;    // after its line end
  };

  std::string lead;  // the margin and the sign
  std::vector<Line> lines;
  std::size_t code_above = 0;  // how many lines of the snippet's code come before it
};

struct CodeLine {
  std::string text;
  std::size_t line;  // in its file
};

struct Snippet {
  SnippetMarker marker;
  std::size_t line = 0;  // of the marker
  std::string language;
  std::vector<CodeLine> code;  // without the claims, so that rewriting them changes no probe
  std::vector<Claim> claims;
};

// `after` is where the marker ends. Throws unless a code block with a language comes next.
Snippet read_snippet(std::string_view text, const Format& format, const Marker& marker, std::size_t after);

// The lines of the output that each claim should show. In order, they are all of it.
std::vector<std::vector<std::string_view>> share_output(const Snippet& snippet, std::string_view output);

}  // namespace labrun

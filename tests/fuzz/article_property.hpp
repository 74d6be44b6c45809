// Any text is refused with an Error, or else filling it twice gives what filling it once does.
#pragma once

#include <cstdint>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "require.hpp"
#include "support/articles.hpp"

namespace labrun {

// Markers are too long for chance to spell, so some bytes stand for one.
inline std::string with_markers(std::string_view bytes, const Format& format) {
  std::string text;
  for (const char c : bytes) {
    switch (c) {
      case 'O':
        text += format.marker("labrun output a");
        break;
      case 'M':
        text += format.marker("labrun matrix a");
        break;
      case 'V':
        text += format.marker(fmt::format("labrun value a b{}", text.size()));
        break;
      case 'S':
        text += format.marker(fmt::format("labrun snippet s{}", text.size()));
        break;
      case 'E':
        text += format.closing_marker();
        break;
      case 'L':
        text.append(format.comment_start).append(" labrun ");
        break;
      case 'C':
        text += format.comment_end.empty() ? ".. code-block:: sh\n\n" : "```sh\n";
        break;
      default:
        text += c;
    }
  }
  return text;
}

// The bytes after the last `Q`, if there is one, are the text to quote.
inline void examine_article(const std::string& name, const std::string& bytes) {
  const std::size_t cut = bytes.rfind('Q');
  const std::string text = cut == std::string::npos ? "```\n\n a|b" : printable(bytes.substr(cut + 1));
  const std::string article = with_markers(bytes.substr(0, cut), format_of(name));
  std::string once;
  try {
    once = filled(name, article, text);
  } catch (const Error&) {
    return;
  }
  require(filled(name, once, text) == once, "a second fill changes nothing");
}

}  // namespace labrun

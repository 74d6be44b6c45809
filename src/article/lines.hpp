// The lines of an article, which may end in LF, CRLF or CR.
#pragma once

#include <algorithm>
#include <string_view>

namespace labrun {

// Removes the first line from `rest`, and returns it without its end.
inline std::string_view take_line(std::string_view& rest) {
  const std::string_view line(rest.begin(),
                              std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }));
  rest.remove_prefix(line.size());
  rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  return line;
}

inline std::string_view first_line(std::string_view text) {
  return take_line(text);
}

inline std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) ++count;
  }
  return count;
}

// What keeps a line inside its list item or quote.
inline std::string_view margin_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t>"));
}

inline std::string_view after_margin(std::string_view line) {
  return line.substr(margin_of(line).size());
}

inline std::string_view trim_end(std::string_view line) {
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

// Of a view into the text.
inline std::size_t offset_in(std::string_view text, std::string_view piece) {
  return static_cast<std::size_t>(piece.data() - text.data());
}

inline std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace labrun

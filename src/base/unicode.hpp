#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

struct Character {
  int code;  // negative for a byte that is not UTF-8
  std::size_t size;
};

// The text must not be empty.
Character first_character(std::string_view text);

// Valid UTF-8 that is safe for a terminal, JSON and XML: each byte of an invalid sequence, of U+FEFF, of
// U+FFFE and U+FFFF, and of a control character other than tab and LF reads like <0x1b>.
std::string printable(std::string_view bytes);

bool is_printable(std::string_view bytes);

// Whether it has no glyph, or one that passes for a plain space.
bool is_invisible(int code);

// In terminal columns.
std::size_t display_width(std::string_view text);
std::string pad(std::string_view text, std::size_t width);

// Lines of at most `width` columns, broken at spaces where there are any.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

// The nearest offset at or before this one at which a character starts.
std::size_t character_start(std::string_view text, std::size_t offset);

// A file as editors save it, with no BOM and LF line ends. Throws, naming the file, if it is UTF-16.
std::string as_plain_text(std::string bytes, std::string_view file_name);

}  // namespace labrun

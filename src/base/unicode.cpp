#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

bool needs_escape(int code) {
  if (code == '\t' || code == '\n') return false;
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfeff || code == 0xfffe || code == 0xffff;
}

std::size_t width_of(Character character) {
  return character.code < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character.code));
}

}  // namespace

Character first_character(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) return {text[0], 1};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     static_cast<utf8proc_ssize_t>(text.size()), &code);
  return size > 0 ? Character{code, static_cast<std::size_t>(size)} : Character{-1, 1};
}

std::string printable(std::string_view bytes) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < bytes.size();) {
    const Character character = first_character(bytes.substr(at));
    if (needs_escape(character.code)) {
      result.append(bytes.substr(copied, at - copied));
      for (const unsigned char byte : bytes.substr(at, character.size)) {
        result += {'<', '0', 'x', hex[byte / 16], hex[byte % 16], '>'};
      }
      copied = at + character.size;
    }
    at += character.size;
  }
  result.append(bytes.substr(copied));
  return result;
}

bool is_printable(std::string_view bytes) {
  for (Character next{}; !bytes.empty(); bytes.remove_prefix(next.size)) {
    next = first_character(bytes);
    if (needs_escape(next.code)) return false;
  }
  return true;
}

bool is_invisible(int code) {
  if (code < 0x80) return false;
  const auto category = utf8proc_category(code);
  return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || utf8proc_charwidth(code) == 0 ||
         category == UTF8PROC_CATEGORY_CF;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += width_of(character);
    text.remove_prefix(character.size);
  }
  return width;
}

std::string pad(std::string_view text, std::size_t width) {
  return std::string(text) + std::string(width - std::min(width, display_width(text)), ' ');
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  do {
    std::size_t end = 0;
    for (std::size_t used = 0; end < text.size();) {
      const Character character = first_character(text.substr(end));
      used += width_of(character);
      if (used > width && end > 0) break;
      end += character.size;
    }
    const std::size_t space = end < text.size() ? text.substr(0, end + 1).rfind(' ') : 0;
    const bool at_space = space != 0 && space != std::string_view::npos;
    lines.emplace_back(text.substr(0, at_space ? space : end));
    text.remove_prefix(at_space ? space + 1 : end);
  } while (!text.empty());
  return lines;
}

std::size_t character_start(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  while (offset > 0 && offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xc0) == 0x80) {
    --offset;
  }
  return offset;
}

std::string as_plain_text(std::string bytes, std::string_view file_name) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    fail("{} is saved as UTF-16; save it as UTF-8", file_name);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (bytes.find('\r') != std::string::npos) return replace_all(bytes, "\r\n", "\n");
  return bytes;
}

}  // namespace labrun

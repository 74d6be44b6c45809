#include "site/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <kainjow/mustache.hpp>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {

std::string html_text(std::string_view text) {
  return kainjow::mustache::html_escape(printable(text));
}

std::string link_between(std::string_view from_page, std::string_view to_file) {
  std::string address;
  for (auto depth = std::ranges::count(from_page, '/'); depth > 0; --depth) address += "../";
  for (const char c : to_file) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = std::isalnum(byte) != 0 || contains("/-_.", {&c, 1});
    address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

std::string inline_code(std::string_view text) {
  static const Regex code("`([^`]+)`");
  std::string html = html_text(text);
  code.replace(html, R"(<code>\1</code>)");
  return html;
}

std::string html_link(std::string_view address, std::string_view text) {
  return fmt::format(R"(<a href="{}">{}</a>)", html_text(address), html_text(text));
}

std::string breakable(std::string_view text) {
  constexpr std::size_t longest_unbroken = 16;
  static const Regex word(R"(\S+)");
  static const Regex joint("[_/.]+");
  return map_matches(text, word, html_text, [](std::string_view found) {
    std::string html = html_text(found);
    if (found.size() > longest_unbroken) joint.replace(html, R"(\0<wbr>)");
    return html;
  });
}

std::string scroll_box(std::string_view label) {
  return fmt::format(R"(<div class="scroll" tabindex="0" role="region" aria-label="{}">)", html_text(label));
}

}  // namespace labrun

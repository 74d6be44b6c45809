#include "article/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/strings.hpp"

namespace labrun {

std::string markdown_text(std::string_view text) {
  const auto is_alphanumeric = [&](std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    // Entities, because `\<!--` would still hold a marker's opening and `--\>` its end.
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '<' ? "&lt;" : (c == '>' ? "&gt;" : "&amp;");
      continue;
    }
    const bool inside_word = at > 0 && is_alphanumeric(at - 1) && is_alphanumeric(at + 1);
    if (contains("\\`*[]|~$", {&c, 1}) || (c == '_' && !inside_word)) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_block(std::string_view text, std::string_view language) {
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : text) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
  const std::string fence(longest + 1, '`');
  return fmt::format("{}{}\n{}{}{}\n", fence, language, text,
                     text.empty() || text.ends_with('\n') ? "" : "\n", fence);
}

std::string markdown_table(const std::vector<std::vector<std::string>>& rows) {
  std::string table;
  for (const auto& row : rows) {
    table += fmt::format("| {} |\n", join(row, " | "));
    if (&row == &rows.front())
      table += fmt::format("|{}|\n", join(std::vector<std::string>(row.size(), "---"), "|"));
  }
  return table;
}

}  // namespace labrun

#include "article/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "article/fence.hpp"
#include "article/lines.hpp"
#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

// These would end the code or its cell, start a template's tag, pass for a marker, or be trimmed.
bool breaks_code(std::string_view rest) {
  static const Regex blank(R"(^\pZ)");
  const Character character = first_character(rest);
  if (character.code > 0x7f)
    return is_invisible(character.code) && blank.found_in(rest.substr(0, character.size));
  return contains("|`{\t", rest.substr(0, 1)) || rest.starts_with("<!") || rest.starts_with("<--");
}

// Code spans keep typographers and autolinks away, and entities carry what code spans cannot. Neither is
// enough by itself.
std::string code_spans(std::string_view text) {
  std::string markdown;
  bool in_code = false;
  while (!text.empty()) {
    const Character character = first_character(text);
    const std::string_view next = text.substr(character.size);
    const bool is_entity = character.code == ' '
                               ? !in_code || next.empty() || next[0] == ' ' || breaks_code(next)
                               : breaks_code(text);
    if (is_entity == in_code) markdown += '`';
    in_code = !is_entity;
    markdown +=
        is_entity ? fmt::format("&#{};", character.code) : std::string(text.substr(0, character.size));
    text = next;
  }
  return in_code ? markdown + '`' : markdown;
}

constexpr Spelling spelling{code_spans, '*'};

// `opening` is the first line of a fence, and any options.
std::string fenced(std::string_view code, std::string_view opening, std::size_t limit = 0) {
  const auto fence_of = [&](char sign) {
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char c : code) longest = std::max(longest, run = c == sign ? run + 1 : 0);
    return std::string(longest + 1, sign);
  };
  std::string fence = fence_of(opening[0]);
  if (limit > 0 && fence.size() >= limit) fence = fence_of('~');
  const bool needs_gap =
      takes_options(opening) && (contains(opening, "\n") || code.starts_with(':') || code.starts_with("---"));
  return fmt::format("{}{}\n{}{}{}{}\n", fence, opening.substr(fence_opening(first_line(opening)).size()),
                     needs_gap ? "\n" : "", code, code.empty() || code.ends_with('\n') ? "" : "\n", fence);
}

std::string table(const Block& block) {
  constexpr std::size_t widest_padded = 200;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::size_t> widths(block.rows.front().size(), 3);
  const bool is_padded = block.choice.has_value();
  const Spelling in_cell{code_spans, is_padded ? '_' : '*'};  // Prettier's, where it has been at work
  for (const auto& row : block.rows) {
    auto& cells = rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      cells.push_back(spell(row[i], in_cell));
      if (is_padded) widths[i] = std::clamp(display_width(cells[i]), widths[i], widest_padded);
    }
  }
  std::string markdown;
  for (auto& cells : rows) {
    for (std::size_t i = 0; is_padded && i < cells.size(); ++i) cells[i] = pad(cells[i], widths[i]);
    markdown += fmt::format("| {} |\n", join(cells, " | "));
    if (&cells != &rows.front()) continue;
    for (const std::size_t width : widths)
      markdown += is_padded ? fmt::format("| {:-<{}} ", "", width) : "|---";
    markdown += "|\n";
  }
  return markdown;
}

std::string unguarded(const Block& block) {
  if (block.kind == Block::Kind::code) return markdown_block(block.code, block.language);
  return block.kind == Block::Kind::table ? table(block) : spell(block.phrase, spelling) + "\n";
}

// Hugo runs shortcodes even in a fence, and shows one that is commented out as it was meant.
std::string with_shortcodes_escaped(std::string code) {
  static const Regex shortcode(R"((?s)\{\{(<)(.*?)(>)\}\}|\{\{(%)(.*?)(%)\}\})");
  static const Regex opening(R"(\{\{[<%])");
  std::string rest = code;
  shortcode.replace(rest, "");
  if (opening.found_in(rest))
    fail("Hugo cannot show a {{{{< or {{{{% that is never closed; quote other lines");
  shortcode.replace(code, R"({{\1\4/*\2\5*/\3\6}})");
  return code;
}

// For the one text that no `raw` tag can guard.
std::string preformatted(std::string_view code) {
  std::string html = "<pre><code>";
  for (const char c : code) {
    html += contains("<>&{\n", {&c, 1}) ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return html + "</code></pre>\n";
}

bool prettier_formats(std::string_view language) {
  static const Regex languages(
      "^(?:[cm]?[jt]sx?|javascript|typescript|flow|json.*|s?css|less|ya?ml|md|mdx|markdown|html|vue|graphql|"
      "gql"
      "|handlebars|hbs)$");
  return languages.found_in(language);
}

std::string guarded(const Block& block, const Surroundings& around, const Format& format) {
  static const Regex end_of_raw(R"(\{%-?\s*endraw)");
  const bool has_liquid = &format == &markdown_format() && !around.in_hugo &&
                          (contains(block.code, "{{") || contains(block.code, "{%"));
  if (has_liquid && end_of_raw.found_in(block.code)) return preformatted(block.code);
  const std::string opening = block.choice.value_or("```" + block.language);
  std::string markdown =
      fenced(around.in_hugo ? with_shortcodes_escaped(block.code) : block.code, opening, around.fence_limit);
  if (prettier_formats(language_in(opening))) markdown.insert(0, format.marker("prettier-ignore") + "\n");
  if (!has_liquid || around.in_liquid_raw) return markdown;
  return fmt::format("{0}\n{1}{2}{1}{3}\n", format.marker("{% raw %}"), around.is_airy ? "\n" : "", markdown,
                     format.marker("{% endraw %}"));
}

}  // namespace

std::string markdown_text(std::string_view text) {
  return spell(phrase_of(text, Run::Style::prose), spelling);
}

std::string markdown_block(std::string_view text, std::string_view language) {
  return fenced(text, "```" + std::string(language));
}

std::string markdown_of(const Content& content) {
  std::vector<std::string> blocks(content.size());
  std::ranges::transform(content, blocks.begin(), unguarded);
  return join(blocks, "\n");
}

std::string write_markdown(const Content& content, const Surroundings& around, const Format& format) {
  if (around.is_inline) return spell(content.front().phrase, spelling);
  // kramdown sees a table or a paragraph only between blank lines.
  Surroundings spaced = around;
  spaced.is_airy = around.is_airy || content.size() != 1 || content.front().kind != Block::Kind::code;
  const std::string_view gap = spaced.is_airy ? "\n" : "";
  std::string markdown(gap);
  for (const Block& block : content) {
    markdown.append(block.kind == Block::Kind::code ? guarded(block, spaced, format) : unguarded(block))
        .append(gap);
  }
  return markdown;
}

}  // namespace labrun

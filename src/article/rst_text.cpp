#include "article/rst_text.hpp"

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

using Style = Run::Style;
constexpr auto npos = std::string_view::npos;

// As docutils does before it reads a line.
std::string without_tabs(std::string_view line) {
  std::string spaced;
  std::size_t column = 0;
  while (!line.empty()) {
    const std::size_t size = first_character(line).size;
    const std::size_t width = line[0] == '\t' ? 8 - column % 8 : 1;
    line[0] == '\t' ? spaced.append(width, ' ') : spaced.append(line.substr(0, size));
    column += width;
    line.remove_prefix(size);
  }
  return spaced;
}

std::string indented(std::string_view lines) {
  std::string text;
  while (!lines.empty()) {
    const std::string line = without_tabs(trim_end(take_line(lines)));
    text.append(line.empty() ? 0 : 3, ' ').append(line).push_back('\n');
  }
  return text;
}

std::size_t common_indentation(std::string_view lines) {
  std::size_t common = npos;
  while (!lines.empty()) {
    if (const std::string_view line = take_line(lines); !trim(line).empty())
      common = std::min(common, indentation_of(line));
  }
  return common;
}

// Removes the first line and all that is indented under it. The options end at the first blank line.
Listing take_directive(std::string_view& rest) {
  const std::string_view first = take_line(rest);
  std::string_view body = rest;
  while (!rest.empty() && (trim(first_line(rest)).empty() || indentation_of(rest) > indentation_of(first)))
    take_line(rest);
  body = body.substr(0, offset_in(body, rest));

  Listing listing{std::string(trim(first)), "", body};
  const std::size_t common = common_indentation(body);
  for (bool in_options = true; !body.empty();) {
    std::string line = without_tabs(take_line(body));
    line.erase(0, common);
    in_options = in_options && !trim(line).empty();
    in_options ? listing.opening.append("\n   ").append(line) : listing.code.append(line).append("\n");
    if (in_options) listing.body = body;
  }
  return listing;
}

void skip_blank_lines(std::string_view& rest) {
  while (!rest.empty() && trim(first_line(rest)).empty()) take_line(rest);
}

std::string literal(std::string_view value) {
  const std::string text = replace_all(trim(value), "\t", " ");
  if (text.empty()) return "";
  if (!contains(text, "`")) return "``" + text + "``";
  return ":literal:`" + replace_all(replace_all(text, "\\", "\\\\"), "`", "\\`") + "`";
}

// Markup must stand apart from the letters beside it, and an escaped space shows nothing.
std::string write_phrase(const Phrase& phrase) {
  std::string text;
  for (const Run& run : phrase) {
    const bool is_simple = run.style != Style::emphasis || is_plain(run.text);  // markup does not nest
    const std::string piece = spell({is_simple ? run : Run{Style::code, run.text}}, {literal, '*'});
    if (!text.empty() && !piece.empty() && text.back() != ' ' && piece[0] != ' ') text += "\\ ";
    text += piece;
  }
  return std::string(trim(text));
}

Phrase read_phrase(std::string_view text) {
  static const Regex token(R"(^(?:``[^`]+``|:literal:`(?:[^`\\]|\\.)+`|\*[^*`\\]+\*|\\.|[^`*\\:|]+|:))");
  static const Regex escape(R"(\\(.))");
  static const Regex reference(R"(_(?:\W|$))");
  Phrase phrase;
  for (text = trim(text); !text.empty();) {
    const std::string_view found = token.find(text).value_or("");
    if (found.empty()) return {{Style::markup, std::string(text)}};
    text.remove_prefix(found.size());
    Run run{Style::value, std::string(found)};
    if (found.starts_with("``")) {
      run.text = found.substr(2, found.size() - 4);
    } else if (found.starts_with('*')) {
      run = {Style::emphasis, std::string(found.substr(1, found.size() - 2))};
    } else if (found.starts_with(":literal:") || found.starts_with('\\')) {
      if (found[0] == ':') run.text = found.substr(10, found.size() - 11);
      found == "\\ " ? run.text.clear() : escape.replace(run.text, "\\1");
    } else if (reference.found_in(found)) {
      run.style = Style::markup;
    }
    phrase.push_back(std::move(run));
  }
  return phrase;
}

std::string unwrapped(std::string_view lines) {
  std::string text;
  while (!lines.empty()) text.append(trim(take_line(lines))).push_back(' ');
  return text;
}

Table read_rows(std::string_view lines) {
  std::vector<std::vector<std::string>> texts;
  while (!lines.empty()) {
    const std::string_view line = take_line(lines);
    const std::string_view bullets = line.substr(0, 3);
    if (trim(line).empty()) continue;
    if (bullets == "* -") texts.emplace_back();
    if (texts.empty()) return {};
    if (bullets == "* -" || bullets == "  -") {
      texts.back().emplace_back(line.substr(3));
    } else {
      texts.back().back().append(" ").append(trim(line));
    }
  }
  Table rows(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i)
    std::ranges::transform(texts[i], std::back_inserter(rows[i]), read_phrase);
  return rows;
}

Block take_block(std::string_view& rest) {
  static const Regex definition(R"(^\.\. \|[^|]+\| replace::)");
  const std::string_view first = trim(first_line(rest));
  Block block;
  if (auto listing = take_rst_listing(rest)) {
    block = code_block(std::move(listing->code));
    block.choice = std::move(listing->opening);
  } else if (first.starts_with(".. list-table::")) {
    Listing table = take_directive(rest);
    block = table_block(read_rows(table.code));
    block.choice = std::move(table.opening);
  } else if (const auto head = definition.find(first)) {
    const Listing lines = take_directive(rest);
    block = paragraph_block(read_phrase(unwrapped(lines.opening.substr(head->size()) + "\n" + lines.code)));
    block.choice = head->substr(4, head->rfind('|') - 4);
  } else {
    const std::string_view lines = rest;
    while (!trim(first_line(rest)).empty()) take_line(rest);
    block = paragraph_block(read_phrase(unwrapped(lines.substr(0, offset_in(lines, rest)))));
  }
  return block;
}

std::string write_code(const Block& block) {
  const std::string standard = ".. code-block:: " + block.language;
  std::string opening = block.choice.value_or(standard);
  // Indentation that all lines share is lost, unless an option stands to the left of it.
  if (common_indentation(block.code) > 0 && !contains(opening, "\n"))
    opening = (opening == "::" ? standard : opening) + "\n   :class: indented";
  return opening + "\n\n" + indented(block.code);
}

std::string write_table(const Block& block) {
  std::string text = block.choice.value_or(".. list-table::\n   :header-rows: 1") + "\n\n";
  for (const auto& row : block.rows) {
    for (const auto& cell : row) {
      text += trim_end(fmt::format("   {} - {}", &cell == &row.front() ? '*' : ' ', write_phrase(cell)));
      text += '\n';
    }
  }
  return text;
}

}  // namespace

std::size_t column_after(std::string_view text) {
  return without_tabs(text).size();
}

std::size_t indentation_of(std::string_view line) {
  return column_after(line.substr(0, line.find_first_not_of(" \t")));
}

std::optional<Listing> take_rst_listing(std::string_view& rest) {
  static const Regex directive(R"(^(?:\.\. +(?:code-block|code|sourcecode) ?::|::$))");
  std::string_view text = rest;
  skip_blank_lines(text);
  const auto head = directive.find(trim(first_line(text)));
  if (!head) return std::nullopt;
  Listing listing = take_directive(text);
  listing.language = language_in(listing.opening.substr(head->size()));
  rest = text;
  return listing;
}

Content read_rst(std::string_view region, const Surroundings& /*around*/) {
  Content content;
  for (skip_blank_lines(region); !region.empty(); skip_blank_lines(region))
    content.push_back(take_block(region));
  return content;
}

std::string write_rst(const Content& content, const Surroundings& /*around*/) {
  std::string text = "\n";
  for (const Block& block : content) {
    if (block.kind == Block::Kind::phrase) {
      if (block.choice) text += fmt::format(".. |{}| replace:: ", *block.choice);
      text.append(write_phrase(block.phrase)).push_back('\n');
    } else {
      text += block.kind == Block::Kind::code ? write_code(block) : write_table(block);
    }
    text += '\n';
  }
  if (contains(text, "\u2028") || contains(text, "\u2029"))
    fail("reStructuredText cannot show U+2028 or U+2029, which end a line there");
  return text;
}

}  // namespace labrun

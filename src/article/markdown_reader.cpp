#include "article/markdown_reader.hpp"

#include <algorithm>

#include "article/fence.hpp"
#include "article/lines.hpp"
#include "article/markdown_tree.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

using Style = Run::Style;

Phrase read_phrase(std::string_view markdown, std::string_view active) {
  markdown = trim(markdown);
  if (markdown.empty() || is_plain(markdown)) return {{Style::value, std::string(markdown)}};
  Phrase unread = {{Style::markup, std::string(markdown)}};

  // The words around it keep it one paragraph. An active character is flagged, to tell it from its entity.
  constexpr char flag = '\x01';
  std::string line = "x ";
  for (const char c : markdown) {
    if (c == flag) return unread;
    if (active.find(c) != std::string_view::npos && line.back() != '\\') line += flag;
    line += c;
  }
  const MarkdownTree tree(line + " x", MarkdownTree::Addresses::stay_text);
  Phrase phrase;
  for (cmark_node* node : tree.nodes()) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_DOCUMENT || type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_EMPH) continue;
    std::string text(literal_of(node));
    if (std::erase(text, flag) > 0 ? type != CMARK_NODE_CODE
                                   : type != CMARK_NODE_CODE && type != CMARK_NODE_TEXT)
      return unread;
    const bool is_emphasised = cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_EMPH;
    const Style style = is_emphasised ? Style::emphasis : Style::value;
    if (phrase.empty() || phrase.back().style != style) phrase.push_back({style, ""});
    phrase.back().text += text;
  }
  phrase.front().text.erase(0, 1);
  phrase.back().text.pop_back();
  return phrase;
}

std::vector<Phrase> read_cells(std::string_view row, std::string_view active) {
  row = trim(row);
  if (row.starts_with('|')) row.remove_prefix(1);
  std::vector<Phrase> cells;
  while (!row.empty()) {
    std::size_t end = row.find('|');
    while (end != std::string_view::npos && end > 0 && row[end - 1] == '\\') end = row.find('|', end + 1);
    cells.push_back(read_phrase(replace_all(row.substr(0, end), "\\|", "|"), active));
    row.remove_prefix(end == std::string_view::npos ? row.size() : end + 1);
  }
  return cells;
}

// A formatter may have wrapped it.
std::string unwrapped(std::string_view lines) {
  std::string text(take_line(lines));
  while (!lines.empty()) text.append(" ").append(after_margin(take_line(lines)));
  return text;
}

Block read_lines(std::string_view lines, std::string_view active) {
  static const Regex rule(R"(^\|?(?: *:?-+:? *\|)+(?: *:?-+:?)? *$)");
  std::string_view rest = lines;
  const std::string_view header = after_margin(take_line(rest));
  const std::string_view second = after_margin(take_line(rest));
  if (!rule.found_in(second)) return paragraph_block(read_phrase(unwrapped(after_margin(lines)), active));
  Block table = table_block({read_cells(header, active)});
  if (contains(second, " ")) table.choice = "padded";
  while (!rest.empty()) table.rows.push_back(read_cells(after_margin(take_line(rest)), active));
  return table;
}

}  // namespace

Content read_markdown(std::string_view region, const Surroundings& around, std::string_view active) {
  if (around.is_inline) return {paragraph_block(read_phrase(unwrapped(region), active))};
  Content content;
  while (!region.empty()) {
    if (is_unseen(first_line(region))) {
      take_line(region);
    } else if (auto listing = take_fence(region)) {
      content.push_back(code_block(std::move(listing->code)));
      content.back().choice = std::move(listing->opening);
    } else if (!fence_opening(after_margin(first_line(region))).empty()) {
      content.push_back(paragraph_block({{Style::markup, std::string(region)}}));
      break;
    } else {
      const std::string_view lines = region;
      while (!is_unseen(first_line(region)) && fence_opening(after_margin(first_line(region))).empty())
        take_line(region);
      content.push_back(read_lines(lines.substr(0, offset_in(lines, region)), active));
    }
  }
  return content;
}

}  // namespace labrun

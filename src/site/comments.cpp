#include "site/comments.hpp"

#include <fmt/format.h>

#include <map>

#include "article/markdown_tree.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "site/containers.hpp"
#include "site/html.hpp"

namespace labrun {
namespace {

const Regex& opening() {
  static const Regex pattern(R"(<!--|(?m)^[ \t>]*\[[^\]\n]+\]:[ \t]*(?:#|<>)(?:[ \t]+|\r?$))");
  return pattern;
}

std::string unchanged(std::string_view text) {
  return std::string(text);
}

// The kind of node in which each opening lies, by its offset. The parser gives no exact places within a
// paragraph, so it is given a copy in which each opening says where it is.
std::map<std::size_t, cmark_node_type> nodes_at_openings(std::string_view body) {
  static const Regex label(R"(labrunoffset\d+x)");
  const MarkdownTree tree(
      with_containers_as_quotes(map_matches(body, opening(), unchanged, [&](std::string_view found) {
        const std::size_t cut = found == "<!--" ? found.size() : found.find('[') + 1;
        return fmt::format("{}labrunoffset{}x{}", found.substr(0, cut), found.data() - body.data(),
                           found.substr(cut));
      })));
  std::map<std::size_t, cmark_node_type> nodes;
  for (cmark_node* node : tree.nodes()) {
    for (std::string_view rest = literal_of(node); const auto found = label.find(rest);) {
      rest = {found->end(), rest.end()};
      if (const auto offset = parse_number<std::size_t>(found->substr(12, found->size() - 13)))
        nodes[*offset] = cmark_node_get_type(node);
    }
  }
  return nodes;
}

// Where the comment that opens at `start` ends, or `start` if it is none. `unclosed_until` keeps a paragraph
// from being searched again for each of its openings.
std::size_t comment_end(std::string_view body, std::size_t start, cmark_node_type node,
                        std::size_t& unclosed_until) {
  static const Regex end_in_paragraph(R"(-->|\n[ \t>]*\r?\n)");
  if (node == CMARK_NODE_CODE || node == CMARK_NODE_CODE_BLOCK) return start;
  if (!body.substr(start).starts_with("<!--"))
    return node == CMARK_NODE_NONE ? std::min(body.find_first_of("\r\n", start), body.size()) : start;
  if (node == CMARK_NODE_HTML_BLOCK) return std::min(body.find("-->", start + 2), body.size() - 3) + 3;
  if (start < unclosed_until || (node == CMARK_NODE_TEXT && body.substr(0, start).ends_with('\\')))
    return start;
  // Browsers take more for a comment than this parser does, such as one with two dashes in it.
  const std::string_view end = end_in_paragraph.find(body, start + 2).value_or(body.substr(body.size()));
  unclosed_until = static_cast<std::size_t>(end.end() - body.begin());
  return end == "-->" ? unclosed_until : start;
}

// A link's definition that has a title and no address is the other way to write a comment.
std::string emptied(std::string_view comment, std::string_view found) {
  static const Regex for_tools(
      R"(^<!--\s*(?:/?\s*labrun\b|(?:prettier-ignore[\w-]*|\{% (?:end)?raw %\}|more)?\s*-->))");
  if (found != "<!--") return unchanged(found);
  return unchanged(for_tools.found_in(comment) ? comment : "<!-- -->");
}

}  // namespace

std::string without_private_comments(std::string_view markdown) {
  static const Regex front_matter_comment(R"((?m)^([ \t]*#)[^\r\n]*)");
  std::string result(preamble_of(markdown));
  const std::string_view body = markdown.substr(result.size());
  front_matter_comment.replace(result, R"(\1)");

  auto nodes = nodes_at_openings(body);
  std::size_t done = 0;
  std::size_t unclosed_until = 0;
  for (std::size_t from = 0; const auto found = opening().find(body, from);) {
    const auto start = static_cast<std::size_t>(found->data() - body.data());
    const std::size_t end = comment_end(body, start, nodes[start], unclosed_until);
    from = std::max(end, start + found->size());
    if (end == start) continue;
    result.append(body.substr(done, start - done)).append(emptied(body.substr(start, end - start), *found));
    done = from;
  }
  return result.append(body.substr(done));
}

}  // namespace labrun

// Markdown as cmark-gfm reads it, with the containers of MkDocs and MyST.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "article/fence.hpp"
#include "article/format.hpp"
#include "article/lines.hpp"
#include "article/markdown.hpp"
#include "article/markdown_reader.hpp"
#include "article/markdown_tree.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

using Setting = Marker::Setting;
constexpr auto npos = std::string_view::npos;

// cmark's positions are unreliable, so each marker is given a number, which is then looked for in the tree.
constexpr char tag_sign = '\x01';

std::string with_tags(std::string_view text, std::size_t from, const std::vector<Marker>& markers) {
  std::string tagged;
  const auto copy_until = [&](std::size_t end) {
    std::ranges::replace_copy(text.substr(from, end - from), std::back_inserter(tagged), tag_sign, '\x02');
    from = end;
  };
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (markers[i].start < from) continue;
    copy_until(markers[i].name);
    tagged += fmt::format("{0}{1}{0}", tag_sign, i);
  }
  copy_until(text.size());
  return tagged;
}

// Where containers that nest deeper than any article needs begin. Each would cost cmark a node.
std::size_t excess_nesting(std::string_view line) {
  constexpr std::size_t deepest = 16;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < line.size() && contains(" \t>-*+0123456789.)", line.substr(at, 1)); ++at) {
    const bool is_bullet = contains("-*+.)", line.substr(at, 1)) && trim(line.substr(at + 1, 1)).empty();
    if ((line[at] == '>' || is_bullet) && ++depth > deepest) return at;
  }
  return npos;
}

// To cmark, an admonition, a tab or a definition is made a list item, whose body is indented just as far.
// In code, the change is harmless.
std::string as_commonmark(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const std::string_view words = after_margin(line);
    if (const std::size_t excess = excess_nesting(line); excess != npos) {
      plain.append(line.substr(0, excess)).append("x").append(line.substr(excess));
    } else if (words.starts_with(":  ") || words.starts_with(":\t")) {
      plain.append(margin_of(line)).append("-").append(words.substr(1));
    } else if (opens_container(words)) {
      plain.append(margin_of(line)).append("-   # ").append(words);
    } else {
      plain += line;
    }
    plain += '\n';
  }
  return plain;
}

// Many generators read on as Markdown what is indented under a tag or a `:::`, and cmark does not.
bool follows_container(cmark_node* code) {
  static const Regex opening(
      R"(^\s*(?::::+ *[\w{]|///+ *\w|\{\{[<%] *\w|\{% *(?:tab|capture|hint)|<[A-Za-z]))");
  cmark_node* before = cmark_node_previous(code);
  if (before == nullptr) return false;
  if (cmark_node_get_type(before) == CMARK_NODE_PARAGRAPH) before = cmark_node_first_child(before);
  return before != nullptr && cmark_node_get_type(before) != CMARK_NODE_CODE_BLOCK &&
         opening.found_in(literal_of(before));
}

class Placer {
 public:
  explicit Placer(std::vector<Marker>& markers) : markers_(markers) {}

  void place(std::string_view tagged, std::size_t fence_limit = 0, int depth = 0) {
    const MarkdownTree tree(tagged);
    std::map<cmark_node*, std::size_t> containers;
    for (cmark_node* node : tree.nodes()) {
      const std::string_view literal = literal_of(node);
      if (cmark_node_get_type(node) == CMARK_NODE_TEXT || literal.find(tag_sign) == npos) continue;
      if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK) {
        place_in_code(node, fence_limit, depth);
        continue;
      }
      const std::size_t container =
          containers.try_emplace(cmark_node_parent(node), ++containers_).first->second;
      for_each_tag(literal, [&](Marker& marker, std::string_view before, std::string_view after) {
        place_one(marker, cmark_node_get_type(node), before, after);
        marker.container = container;
        marker.fence_limit = fence_limit;
      });
    }
  }

 private:
  template <typename Visit>
  void for_each_tag(std::string_view literal, Visit visit) {
    std::string_view rest = literal;
    for (take_until(rest, tag_sign); !rest.empty(); take_until(rest, tag_sign)) {
      const std::string_view before = literal.substr(0, literal.size() - rest.size());
      const auto index = parse_number<std::size_t>(take_until(rest, tag_sign));
      if (!index || *index >= markers_.size()) break;
      visit(markers_[*index], before, rest);
    }
  }

  static void place_one(Marker& marker, cmark_node_type type, std::string_view before,
                        std::string_view after) {
    if (type == CMARK_NODE_CODE) {
      marker.setting = Setting::example;
    } else if (const std::size_t opening = before.rfind('<');
               opening == npos || before.find('<') != opening) {
      marker.refuse(
          "this marker is inside other HTML, where Markdown is not read; put a blank line before it");
    } else if (type == CMARK_NODE_HTML_INLINE) {
      marker.setting = Setting::running_text;
    } else {
      const std::size_t end = after.find("-->");
      marker.setting =
          end != npos && trim(after.substr(end)) == "-->" ? Setting::own_lines : Setting::line_start;
    }
  }

  void place_in_code(cmark_node* node, std::size_t fence_limit, int depth) {
    static const Regex other_directive(R"(^\{[\w:-]+\})");
    static const Regex code_directive(
        R"(^\{(?:code[\w-]*|sourcecode|literalinclude|markdown|md|html|text)\})");
    constexpr int deepest = 8;
    int length = 0;
    int indentation = 0;
    char sign = 0;
    const bool is_fenced = cmark_node_get_fenced(node, &length, &indentation, &sign) != 0;
    const std::string_view info = cmark_node_get_fence_info(node);
    if (holds_prose(info) && depth < deepest) {
      place(literal_of(node), sign == '`' ? static_cast<std::size_t>(length) : fence_limit, depth + 1);
      return;
    }
    std::string_view objection;
    if (other_directive.found_in(info) && !code_directive.found_in(info)) {
      objection =
          "labrun cannot tell whether this directive holds Markdown or code; move the marker out of it";
    } else if (!is_fenced && follows_container(node)) {
      objection = "this marker is indented, so it is code to some renderers only; unindent it, or fence it";
    }
    for_each_tag(literal_of(node), [&](Marker& marker, std::string_view, std::string_view) {
      marker.setting = objection.empty() ? Setting::example : Setting::refused;
      marker.objection = objection;
    });
  }

  std::vector<Marker>& markers_;
  std::size_t containers_ = 0;
};

void place_markers(std::string_view text, std::vector<Marker>& markers) {
  for (auto& marker : markers) {
    marker.refuse(
        "Markdown does not take this marker for a comment; in a table, write | as \\| and use no more cells "
        "than the header has");
  }
  const std::size_t start = place_outside_text(text, markers);
  Placer(markers).place(as_commonmark(with_tags(text, start, markers)));
}

Content read(std::string_view region, const Surroundings& around) {
  return read_markdown(region, around, "");
}

std::string write(const Content& content, const Surroundings& around) {
  return write_markdown(content, around, markdown_format());
}

}  // namespace

const Format& markdown_format() {
  static const Format format{
      "Markdown",    {".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".myst", ".qmd", ".rmd"},
      "<!--",        "-->",
      place_markers, take_fence,
      read,          write};
  return format;
}

}  // namespace labrun

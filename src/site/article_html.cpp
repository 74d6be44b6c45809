#include "site/article_html.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "article/fence.hpp"
#include "article/lines.hpp"
#include "article/markdown_tree.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "site/addresses.hpp"
#include "site/containers.hpp"
#include "site/highlight.hpp"
#include "site/html.hpp"
#include "site/raw_html.hpp"

namespace labrun {
namespace {

cmark_node* html_node(cmark_node_type type, const std::string& html) {
  cmark_node* const node = cmark_node_new(type);
  cmark_node_set_literal(node, html.c_str());
  return node;
}

void replace_with_html(cmark_node* node, cmark_node_type type, const std::string& html) {
  cmark_node_insert_before(node, html_node(type, html));
  cmark_node_free(node);
}

void keep_only_children(cmark_node* node) {
  while (cmark_node* child = cmark_node_first_child(node)) {
    if (cmark_node_insert_before(node, child) == 0) return;
  }
  cmark_node_free(node);
}

std::string text_below(cmark_node* top) {
  std::string text;
  for (cmark_node* node : MarkdownTree::nodes_below(top)) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) text += literal_of(node);
  }
  return text;
}

std::string title_in(std::string_view front_matter) {
  static const Regex setting(R"((?m)^title\s*[:=].*$)");
  static const Regex around_value(R"(^title\s*[:=]\s*["']?|["']?\s*$)");
  std::string title(setting.find(front_matter).value_or(""));
  around_value.replace(title, "");
  return title;
}

bool is_table_cell(cmark_node* node) {
  return std::string_view(cmark_node_get_type_string(node)) == "table_cell";
}

// After it, every piece of HTML and every address in the tree is one that labrun wrote or allowed.
class Rewriter {
 public:
  Rewriter(Addresses& addresses, const Captions& captions, ArticleHtml& result)
      : addresses_(addresses), captions_(captions), result_(result) {}

  // It may free the node, but none that comes after it.
  void rewrite(cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING) {
      heading(node);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      const std::string language = language_in(fmt::format("```{}", cmark_node_get_fence_info(node)));
      replace_with_html(node, CMARK_NODE_HTML_BLOCK,
                        preformatted(literal_of(node), language) + std::exchange(snippet_end_, ""));
    } else if (type == CMARK_NODE_CODE && is_table_cell(cmark_node_parent(node))) {
      replace_with_html(node, CMARK_NODE_HTML_INLINE, "<code>" + breakable(literal_of(node)) + "</code>");
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      cmark_node_set_literal(node, html_block(node).c_str());
    } else if (type == CMARK_NODE_HTML_INLINE) {
      cmark_node_set_literal(node, allowed_html(literal_of(node), addresses_).c_str());
    } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      const std::string_view given = cmark_node_get_url(node);
      if (const auto address = type == CMARK_NODE_LINK ? addresses_.link(given) : addresses_.image(given)) {
        cmark_node_set_url(node, address->c_str());
      } else {
        keep_only_children(node);
      }
    }
  }

  bool has_top_heading() const { return has_top_heading_; }

 private:
  static std::string preformatted(std::string_view text, std::string_view language) {
    return fmt::format("<pre><code>{}</code></pre>", highlight(text, language));
  }

  void heading(cmark_node* node) {
    const std::string title = text_below(node);
    const std::string id = anchors_.add(title);
    const int level = cmark_node_get_heading_level(node);
    if (level == 1 && !std::exchange(has_top_heading_, true)) result_.title = title;
    if (level == 2) result_.headings.push_back({title, id});
    cmark_node_prepend_child(node, html_node(CMARK_NODE_HTML_INLINE, fmt::format(R"(<a id="{}"></a>)", id)));
  }

  static bool opens_figure(cmark_node* node, const std::map<std::size_t, std::string>& captions,
                           std::string& end) {
    const auto caption = captions.find(static_cast<std::size_t>(cmark_node_get_start_line(node)));
    if (caption == captions.end()) return false;
    end = (caption->second.empty() ? "" : "<figcaption>" + caption->second + "</figcaption>") + "</figure>";
    return true;
  }

  // A block region or a snippet becomes a figure, with its probes as the caption.
  std::string html_block(cmark_node* node) {
    static const Regex closing_marker(R"(^\s*<!--\s*/\s*labrun\s*-->)");
    static const Regex code(R"((?i)^\s*<(?:script|style)\b)");
    const std::string_view html = literal_of(node);
    if (opens_figure(node, captions_.of_regions, region_end_) ||
        opens_figure(node, captions_.of_snippets, snippet_end_))
      return "<figure>";
    if (closing_marker.found_in(html)) return std::exchange(region_end_, "");
    return code.found_in(html) ? preformatted(html, "html") : allowed_html(html, addresses_);
  }

  Addresses& addresses_;
  const Captions& captions_;
  ArticleHtml& result_;
  Anchors anchors_;
  std::string region_end_;
  std::string snippet_end_;
  bool has_top_heading_ = false;
};

// What is wider than the page scrolls by itself, and can be reached by keyboard. Text has no `<`, and these
// tags have no attributes, so each match is a tag.
std::string with_scroll_boxes(std::string html, const Words& words) {
  html = replace_all(html, "<table>", scroll_box(words.at("table")) + "<table>");
  html = replace_all(html, "</table>", "</table></div>");
  return replace_all(html, "<pre>", R"(<pre tabindex="0">)");
}

}  // namespace

ArticleHtml article_html(const std::string& name, std::string_view markdown, const Site& site,
                         const Captions& captions) {
  const std::string_view preamble = preamble_of(markdown);
  // Blank lines in place of the front matter keep the regions on their lines.
  const MarkdownTree tree(std::string(count_line_ends(preamble), '\n') +
                          with_containers_as_quotes(markdown.substr(preamble.size())));
  ArticleHtml result{.title = title_in(preamble)};
  Addresses addresses(site, name, result.images);
  Rewriter rewriter(addresses, captions, result);
  const auto nodes = tree.nodes();
  for (cmark_node* node : nodes) rewriter.rewrite(node);

  if (result.title.empty()) result.title = without_extension(name_in(name));
  if (!rewriter.has_top_heading()) result.html = fmt::format("<h1>{}</h1>\n", html_text(result.title));
  result.html += with_scroll_boxes(tree.html(), site.words);
  return result;
}

}  // namespace labrun

#include "site/article_html.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "article/markdown_tree.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "site/html.hpp"

namespace labrun {
namespace {

// HTML of our own, which cmark writes out as it is.
cmark_node* verbatim(cmark_node_type type, const std::string& html) {
  cmark_node* const node = cmark_node_new(type);
  cmark_node_set_on_enter(node, html.c_str());
  return node;
}

void replace_block(cmark_node* node, const std::string& html) {
  cmark_node_insert_before(node, verbatim(CMARK_NODE_CUSTOM_BLOCK, html));
  cmark_node_free(node);
}

// A table cell takes no custom node, so inline nodes are rewritten with the standard kinds.
void replace_with_text(cmark_node* node, const std::string& text) {
  cmark_node* const replacement = cmark_node_new(CMARK_NODE_TEXT);
  cmark_node_set_literal(replacement, text.c_str());
  cmark_node_insert_before(node, replacement);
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

// As GitHub makes it, so that a link to a heading works in both places.
std::string anchor_for(std::string title) {
  static const Regex punctuation(R"([^\pL\pN\pM _-])");
  punctuation.replace(title, "");
  std::string anchor;
  for (std::string_view rest = title; !rest.empty();) {
    const Character character = first_character(rest);
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size =
        utf8proc_encode_char(character.code == ' ' ? '-' : utf8proc_tolower(character.code), bytes.data());
    anchor.append(bytes.begin(), bytes.begin() + size);
    rest.remove_prefix(character.size);
  }
  return anchor;
}

std::string percent_decoded(std::string_view address) {
  std::string path;
  for (std::size_t at = 0; at < address.size(); ++at) {
    unsigned char byte = 0;
    const char* const digits = address.data() + at + 1;
    const bool is_coded = address[at] == '%' && at + 2 < address.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_coded ? static_cast<char>(byte) : address[at];
    if (is_coded) at += 2;
  }
  return path;
}

std::string title_in(std::string_view front_matter) {
  static const Regex setting(R"((?m)^title\s*[:=].*$)");
  static const Regex around_value(R"(^title\s*[:=]\s*["']?|["']?\s*$)");
  std::string title(setting.find(front_matter).value_or(""));
  around_value.replace(title, "");
  return title;
}

class Rewriter {
 public:
  Rewriter(const Article& article, const ArticleContext& context, ArticleHtml& result)
      : article_(article), context_(context), page_(context.pages.at(article.name)), result_(result) {}

  // It may free the node, but none that comes after it.
  void rewrite(cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING) {
      heading(node);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      std::string_view info = cmark_node_get_fence_info(node);
      replace_block(node, preformatted(literal_of(node), take_until(info, ' ')));
    } else if (type == CMARK_NODE_HTML_BLOCK) {
      html_block(node);
    } else if (type == CMARK_NODE_HTML_INLINE) {
      replace_with_text(node, without_comments(literal_of(node)));
    } else if (type == CMARK_NODE_LINK) {
      link(node);
    } else if (type == CMARK_NODE_IMAGE) {
      image(node);
    }
  }

  bool has_top_heading() const { return has_top_heading_; }

 private:
  static std::string preformatted(std::string_view text, std::string_view language) {
    return fmt::format("<pre><code>{}</code></pre>", highlight(text, language));
  }

  static std::string without_comments(std::string_view html) {
    static const Regex comment(R"((?s)<!--.*?(?:-->|$))");
    std::string rest(html);
    comment.replace(rest, "");
    return std::string(trim(rest));
  }

  void heading(cmark_node* node) {
    const std::string title = text_below(node);
    if (cmark_node_get_heading_level(node) == 1 && !std::exchange(has_top_heading_, true))
      result_.title = title;
    std::string anchor = anchor_for(title);
    if (const int namesakes = anchors_[anchor]++; namesakes > 0) anchor += fmt::format("-{}", namesakes);
    cmark_node_prepend_child(node,
                             verbatim(CMARK_NODE_CUSTOM_INLINE, fmt::format(R"(<a id="{}"></a>)", anchor)));
  }

  // A block region becomes a figure, with the probes that it comes from as its caption.
  void html_block(cmark_node* node) {
    static const Regex closing_marker(R"(^\s*<!--\s*/\s*labrun\s*-->)");
    const auto region = context_.sources.find(static_cast<std::size_t>(cmark_node_get_start_line(node)));
    if (region != context_.sources.end()) {
      std::vector<std::string> links;
      for (const auto* probe : region->second) {
        links.push_back(fmt::format(R"(<a href="{}">{}</a>)", link_between(page_, page_of(*probe)),
                                    html_text(probe->id)));
      }
      caption_ = links.empty() ? "" : "<figcaption>" + join(links, " · ") + "</figcaption>";
      replace_block(node, "<figure>");
    } else if (closing_marker.found_in(literal_of(node))) {
      replace_block(node, caption_ + "</figure>");
    } else {
      const std::string shown = without_comments(literal_of(node));
      replace_block(node, shown.empty() ? "" : preformatted(shown, "html"));
    }
  }

  // Relative to the lab, which is also what a leading slash stands for.
  std::string file_at(std::string_view address) const {
    const fs::path path = percent_decoded(address.substr(0, address.find_first_of("#?")));
    return (fs::path(article_.name).parent_path() / path).lexically_normal().relative_path();
  }

  static bool leads_out(std::string_view address) {
    static const Regex web("(?i)^(?:https?://|mailto:)");
    return web.found_in(address);
  }

  void link(cmark_node* node) {
    const std::string address = cmark_node_get_url(node);
    if (address.starts_with('#') || leads_out(address)) return;
    const auto target = context_.pages.find(file_at(address));
    if (target == context_.pages.end()) {
      keep_only_children(node);
      return;
    }
    const std::string fragment = address.substr(std::min(address.find('#'), address.size()));
    cmark_node_set_url(node, (link_between(page_, target->second) + fragment).c_str());
  }

  void image(cmark_node* node) {
    static const Regex picture(R"((?i)\.(?:png|jpe?g|gif|webp|svg)$)");
    const std::string file = file_at(cmark_node_get_url(node));
    const fs::path path = context_.lab.root / file;
    std::error_code ignored;
    if (!picture.found_in(file) || file.starts_with("../") || !fs::is_regular_file(path, ignored) ||
        !is_inside(fs::canonical(path), context_.lab.root)) {
      keep_only_children(node);
      return;
    }
    result_.images["images/" + file] = read_file(path);
    cmark_node_set_url(node, link_between(page_, "images/" + file).c_str());
  }

  const Article& article_;
  const ArticleContext& context_;
  const std::string& page_;
  ArticleHtml& result_;
  std::map<std::string, int> anchors_;
  std::string caption_;
  bool has_top_heading_ = false;
};

}  // namespace

ArticleHtml article_html(const Article& article, const ArticleContext& context) {
  const std::string_view preamble = preamble_of(article.text);
  // Blank lines in place of the front matter keep the regions on their lines.
  const MarkdownTree tree(std::string(static_cast<std::size_t>(std::ranges::count(preamble, '\n')), '\n') +
                          article.text.substr(preamble.size()));
  ArticleHtml result{.title = title_in(preamble)};
  Rewriter rewriter(article, context, result);
  for (cmark_node* node : tree.nodes()) rewriter.rewrite(node);
  if (result.title.empty()) result.title = without_extension(name_in(article.name));
  if (!rewriter.has_top_heading()) result.html = fmt::format("<h1>{}</h1>\n", html_text(result.title));
  result.html += tree.html();
  return result;
}

}  // namespace labrun

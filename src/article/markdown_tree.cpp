#include "article/markdown_tree.hpp"

#include <cmark-gfm-core-extensions.h>

#include <cstdlib>

#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

constexpr int options = CMARK_OPT_FOOTNOTES | CMARK_OPT_VALIDATE_UTF8;

}  // namespace

std::string_view preamble_of(std::string_view text) {
  const std::size_t bom = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
  std::string_view rest = text.substr(bom);
  const std::string_view fence = trim(take_until(rest, '\n'));
  if (fence != "---" && fence != "+++") return text.substr(0, bom);

  // Without a setting to begin with, the dashes are a rule.
  static const Regex setting(R"(^(?:["']?[\pL\pN_.-]+["']?\s*[:=]|\[))");
  bool has_setting = false;
  while (!rest.empty()) {
    const std::string_view line = take_until(rest, '\n');
    const std::string_view content = trim(line);
    if (has_setting && line.starts_with(content) && (content == fence || content == "...")) {
      return text.substr(0, text.size() - rest.size());
    }
    if (has_setting || content.empty() || content.starts_with('#')) continue;
    if (!setting.found_in(content)) break;
    has_setting = true;
  }
  return text.substr(0, bom);
}

MarkdownTree::MarkdownTree(std::string_view markdown, Addresses addresses)
    : parser_(cmark_parser_new(options), cmark_parser_free), root_(nullptr, cmark_node_free) {
  cmark_gfm_core_extensions_ensure_registered();
  for (const char* name : {"table", "strikethrough", "autolink", "tasklist"}) {
    if (addresses == Addresses::stay_text && std::string_view(name) == "autolink") continue;
    cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(name));
  }
  cmark_parser_feed(parser_.get(), markdown.data(), markdown.size());
  root_.reset(cmark_parser_finish(parser_.get()));
}

std::vector<cmark_node*> MarkdownTree::nodes_below(cmark_node* top) {
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(top), cmark_iter_free);
  std::vector<cmark_node*> nodes;
  for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(walk.get())) {
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
  }
  return nodes;
}

std::string MarkdownTree::html() const {
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(root_.get(), CMARK_OPT_UNSAFE | CMARK_OPT_FOOTNOTES, nullptr), std::free);
  return html.get();
}

std::string_view literal_of(cmark_node* node) {
  const char* const literal = cmark_node_get_literal(node);
  return literal != nullptr ? literal : "";
}

}  // namespace labrun

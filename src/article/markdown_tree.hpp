// GitHub's Markdown, as cmark-gfm reads it.
#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// The BOM and the front matter, which come before the Markdown. Empty if the text has neither.
std::string_view preamble_of(std::string_view text);

class MarkdownTree {
 public:
  enum class Addresses { become_links, stay_text };

  explicit MarkdownTree(std::string_view markdown, Addresses addresses = Addresses::become_links);

  // In document order.
  std::vector<cmark_node*> nodes() const { return nodes_below(root_.get()); }
  static std::vector<cmark_node*> nodes_below(cmark_node* top);

  // Raw HTML and the targets of links pass unchecked.
  std::string html() const;

 private:
  std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser_;
  std::unique_ptr<cmark_node, void (*)(cmark_node*)> root_;
};

// Empty for a node that holds only other nodes.
std::string_view literal_of(cmark_node* node);

}  // namespace labrun

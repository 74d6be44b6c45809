#include "lab/amend.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "lab/json_node.hpp"

namespace labrun {
namespace {

// The saved bytes, and the plain text in which the nodes know their places.
class Document {
 public:
  explicit Document(std::string bytes)
      : bytes_(std::move(bytes)),
        plain_(as_plain_text(bytes_, "lab.json")),
        root_(JsonNode::parse(plain_, "lab.json")) {}

  const JsonNode& root() const { return root_; }

  // As the last member or item. Lines after the first of `text` are indented by tabs, one for each step.
  std::string with_last(const JsonNode& container, const std::string& text) const {
    const auto& children = container.is_list() ? container.list() : container.members();
    const std::size_t close = container.last_byte();
    const std::size_t line_start = plain_.rfind('\n', close) + 1;
    const bool closes_alone = line_start > container.opening() &&
                              trim(std::string_view(plain_).substr(line_start, close - line_start)).empty();
    std::string result = bytes_;
    if (closes_alone) {
      const std::string margin = children.empty() || !starts_own_line(container, children.back())
                                     ? margin_at(close) + step()
                                     : margin_at(children.back().opening());
      result.insert(in_bytes(line_start), laid_out(margin + text, margin) + newline());
    } else if (children.empty() && contains(text, "\n")) {
      const std::string margin = margin_at(close);
      result.insert(in_bytes(close), laid_out("\n" + text, margin + step()) + newline() + margin);
    } else {
      const std::size_t at = children.empty() ? close : children.back().last_byte() + 1;
      result.insert(in_bytes(at),
                    (children.empty() ? "" : " ") + replace_all(replace_all(text, "\t", ""), "\n", ""));
    }
    if (!children.empty()) result.insert(in_bytes(children.back().last_byte() + 1), ",");
    return result;
  }

 private:
  bool starts_own_line(const JsonNode& container, const JsonNode& child) const {
    return plain_.rfind('\n', child.opening()) + 1 > container.opening();
  }

  std::string margin_at(std::size_t offset) const {
    const std::size_t start = plain_.rfind('\n', offset) + 1;
    return plain_.substr(start, plain_.find_first_not_of(" \t", start) - start);
  }

  std::string step() const {
    const std::string first = root_.members().empty() ? "" : margin_at(root_.members().front().opening());
    return first.empty() ? "  " : first;
  }

  std::string newline() const { return contains(bytes_, "\r\n") ? "\r\n" : "\n"; }

  std::string laid_out(std::string_view text, const std::string& margin) const {
    return replace_all(replace_all(text, "\n\t", "\n" + step()), "\n", newline() + margin);
  }

  // Past the BOM and each CR that the plain text lacks.
  std::size_t in_bytes(std::size_t offset) const {
    std::size_t at = bytes_.starts_with("\xef\xbb\xbf") ? 3 : 0;
    for (; offset > 0; --offset) at += bytes_.compare(at, 2, "\r\n") == 0 ? 2 : 1;
    return at;
  }

  std::string bytes_;
  std::string plain_;
  JsonNode root_;
};

}  // namespace

std::string Amendment::text() const {
  std::vector<std::string> all = inherited;
  all.insert(all.end(), items.begin(), items.end());
  const std::string value = join(all);
  return fmt::format(
      "\"{}\": {}", setting,
      shape == Shape::value ? value : (shape == Shape::list ? "[" + value + "]" : "{" + value + "}"));
}

std::string amend(const std::optional<std::string>& settings, const Amendment& amendment) {
  const Document document(settings.value_or("{\n}\n"));
  const std::string new_entry = fmt::format("{}: {{{}}}", json_string(amendment.entry), amendment.text());
  const JsonNode* const probes = document.root().find("probes");
  if (probes == nullptr)
    return document.with_last(document.root(), fmt::format("\"probes\": {{\n\t{}\n}}", new_entry));
  const JsonNode* const entry = probes->find(amendment.entry);
  if (entry == nullptr) return document.with_last(*probes, new_entry);
  const JsonNode* const setting = entry->find(amendment.setting);
  if (setting == nullptr) return document.with_last(*entry, amendment.text());
  if (amendment.shape == Amendment::Shape::value) setting->reject("is set already");
  return document.with_last(*setting, join(amendment.items));
}

}  // namespace labrun

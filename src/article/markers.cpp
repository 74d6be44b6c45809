#include "article/markers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <string>

#include "article/markdown_tree.hpp"
#include "article/quote.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"

namespace labrun {
namespace {

using Setting = Marker::Setting;

// Removes what `rest` begins with for as long as it is, or is not, made of letters and digits.
std::string_view take_run(std::string_view& rest, bool alphanumeric) {
  const auto end = std::ranges::find_if(
      rest, [&](unsigned char c) { return c == '>' || (std::isalnum(c) != 0) != alphanumeric; });
  const std::string_view run(rest.begin(), end);
  rest.remove_prefix(run.size());
  return run;
}

// Where the name begins, if this text opens as a marker does, give or take a typing error or an editor's
// long dash.
std::optional<std::size_t> name_offset(std::string_view text) {
  constexpr std::size_t most_read = 120;
  if (!text.starts_with("<!") && !text.starts_with("<--")) return std::nullopt;
  std::string_view rest = text.substr(1, most_read);
  rest = rest.substr(0, rest.find('<'));
  const std::string_view opening = take_run(rest, false);
  const std::string_view name = take_run(rest, true);
  if (name.starts_with("labrun")) return opening.size() + 1;
  take_run(rest, false);
  const std::string_view next = take_run(rest, true);
  const bool is_near = name.size() > 4 && !did_you_mean(name, {"labrun"}).empty();
  const bool is_used_so = contains(opening, "/") || !did_you_mean(next, quote_kinds()).empty();
  if ((is_near && is_used_so) || (name == "lab" && next == "run")) return opening.size() + 1;
  return std::nullopt;
}

std::vector<Marker> find_candidates(std::string_view text) {
  std::vector<Marker> markers;
  std::size_t line = 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) ++line;
    if (text[at] != '<') continue;
    if (const auto name = name_offset(text.substr(at))) markers.push_back({at, at + *name, line});
  }
  return markers;
}

// cmark's positions are unreliable, so each candidate is given a number, which is then looked for in the
// tree.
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

Setting setting_of(cmark_node_type type, std::string_view before, std::string_view after) {
  if (type == CMARK_NODE_CODE || type == CMARK_NODE_CODE_BLOCK) return Setting::example;
  const std::size_t opening = before.rfind('<');
  if (opening == std::string_view::npos || before.find('<') != opening) return Setting::raw_html;
  if (type == CMARK_NODE_HTML_INLINE) return Setting::running_text;
  const std::size_t end = after.find("-->");
  return end != std::string_view::npos && trim(after.substr(end)) == "-->" ? Setting::own_lines
                                                                           : Setting::line_start;
}

}  // namespace

std::vector<Marker> find_markers(std::string_view text) {
  std::vector<Marker> markers = find_candidates(text);
  if (markers.empty()) return markers;
  const std::size_t preamble = preamble_of(text).size();
  for (auto& marker : markers) {
    if (marker.start < preamble) {
      marker.setting = Setting::front_matter;
    } else if (marker.start > 0 && text[marker.start - 1] == '\\') {
      marker.setting = Setting::example;
    }
  }

  const MarkdownTree tree(with_tags(text, preamble, markers));
  std::map<cmark_node*, std::size_t> containers;
  for (cmark_node* node : tree.nodes()) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_TEXT) continue;
    const std::string_view literal = literal_of(node);
    std::string_view rest = literal;
    for (take_until(rest, tag_sign); !rest.empty(); take_until(rest, tag_sign)) {
      const std::string_view before = literal.substr(0, literal.size() - rest.size());
      const auto index = parse_number<std::size_t>(take_until(rest, tag_sign));
      if (!index || *index >= markers.size()) break;
      markers[*index].setting = setting_of(type, before, rest);
      markers[*index].container =
          containers.try_emplace(cmark_node_parent(node), containers.size()).first->second;
    }
  }
  return markers;
}

}  // namespace labrun

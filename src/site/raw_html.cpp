#include "site/raw_html.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <map>

#include "base/strings.hpp"
#include "site/html.hpp"

namespace labrun {
namespace {

// None of these runs or loads anything, or changes how a browser reads the text after it.
constexpr std::string_view allowed_tags =
    " a abbr b bdi blockquote br caption cite code dd del details dfn div dl dt em figcaption figure h1 h2 "
    "h3 h4"
    " h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strong sub summary sup table "
    "tbody"
    " td tfoot th thead time tr tt u ul var wbr ";
constexpr std::string_view allowed_attributes =
    " align alt colspan datetime dir height id lang name open reversed rowspan scope start title width ";

// As CommonMark defines it.
constexpr std::string_view attribute_pattern =
    R"re(\s+[A-Za-z_:][\w.:-]*(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>`]+))?)re";

bool is_listed(std::string_view list, std::string_view name) {
  return contains(list, fmt::format(" {} ", name));
}

// Character references stay as they are: outside an address, they can only stand for text.
std::string escaped(std::string_view html) {
  static const Regex reference(R"(&#?\w+;)");
  return map_matches(html, reference, html_text, [](std::string_view found) { return found; });
}

// The first of a name counts, as in a browser.
std::map<std::string, std::string> attributes_in(std::string_view rest) {
  static const Regex attribute(attribute_pattern);
  std::map<std::string, std::string> attributes;
  while (const auto found = attribute.find(rest)) {
    rest = {found->end(), rest.end()};
    std::string_view value = *found;
    const std::string name = boost::to_lower_copy(std::string(trim(take_until(value, '='))));
    value = trim(value);
    if (value.starts_with('"') || value.starts_with('\'')) value = value.substr(1, value.size() - 2);
    attributes.emplace(name, value);
  }
  return attributes;
}

std::string allowed_tag(std::string_view tag, Addresses& addresses) {
  if (tag.starts_with("<!--")) return "";
  static const Regex tag_name("[A-Za-z][A-Za-z0-9-]*");
  const std::string name = boost::to_lower_copy(std::string(tag_name.find(tag).value_or("")));
  if (!is_listed(allowed_tags, name)) return html_text(tag);
  if (tag.starts_with("</")) return fmt::format("</{}>", name);

  auto attributes = attributes_in(tag);
  std::string html = "<" + name;
  if (name == "a" && attributes.contains("href")) {
    if (const auto address = addresses.link(replace_all(attributes["href"], "&amp;", "&")))
      html += fmt::format(R"( href="{}")", html_text(*address));
  } else if (name == "img") {
    const auto address = addresses.image(attributes["src"]);
    if (!address) return escaped(attributes["alt"]);
    html += fmt::format(R"( src="{}")", html_text(*address));
  } else if (name == "table" || name == "pre") {
    attributes.clear();  // the page lays these out itself
  }
  for (const auto& [key, value] : attributes) {
    if (is_listed(allowed_attributes, key)) html += fmt::format(R"( {}="{}")", key, escaped(value));
  }
  return html + ">";
}

}  // namespace

std::string allowed_html(std::string_view html, Addresses& addresses) {
  static const Regex markup(
      fmt::format(R"((?s)<!--.*?(?:-->|$)|</?[A-Za-z][A-Za-z0-9-]*(?:{})*\s*/?>)", attribute_pattern));
  // A record may have CRLF line ends, and a CR is not printable.
  return map_matches(replace_all(html, "\r", ""), markup, escaped,
                     [&](std::string_view tag) { return allowed_tag(tag, addresses); });
}

}  // namespace labrun

#include "article/markers.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>

#include "article/lines.hpp"
#include "article/markdown_tree.hpp"
#include "article/quote.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"

namespace labrun {
namespace {

constexpr std::size_t most_read = 120;

// Removes what `rest` begins with for as long as it is, or is not, made of letters and digits.
std::string_view take_run(std::string_view& rest, bool alphanumeric) {
  const auto end = std::ranges::find_if(
      rest, [&](unsigned char c) { return c == '>' || c == '}' || (std::isalnum(c) != 0) != alphanumeric; });
  const std::string_view run(rest.begin(), end);
  rest.remove_prefix(run.size());
  return run;
}

// Where the name begins, if this comment opens as a marker does, give or take a typing error or an editor's
// long dash.
std::optional<std::size_t> name_offset(std::string_view comment) {
  std::string_view rest = comment.substr(1, most_read);
  rest = rest.substr(0, rest.find_first_of("<{"));
  const std::string_view opening = take_run(rest, false);
  const std::string_view name = take_run(rest, true);
  if (name.starts_with("labrun")) return opening.size() + 1;
  if (name.size() < 3 || name.size() > 8) return std::nullopt;
  take_run(rest, false);
  const std::string_view next = take_run(rest, true);
  if (name == "lab" && next == "run") return opening.size() + 1;
  if (name.size() < 5 || did_you_mean(name, {"labrun"}).empty()) return std::nullopt;
  const bool closes = contains(opening.substr(std::min<std::size_t>(1, opening.size())), "/");
  if (closes || !did_you_mean(next, marker_kinds()).empty()) return opening.size() + 1;
  return std::nullopt;
}

// Two dots begin a comment only where a block may begin, and a label or a substitution is none.
bool opens_rst_comment(std::string_view before, std::string_view rest) {
  static const Regex lead(R"(^(?:[ \t>|]|[-*+] |[0-9#]+[.)] |:[\w ]+: |\.\. [\w-]+:: )*$)");
  static const Regex comment(R"(^\.\.(?:(?:[ \t]*\r?\n)?[ \t\x{a0}]+(?:/ *)?)?[A-Za-z])");
  return before.size() <= most_read && comment.found_in(rest.substr(0, most_read)) && lead.found_in(before);
}

// The comments of other formats and of templates. Prose has such signs too, so these must be spelt right.
std::optional<Marker> foreign_marker(std::string_view line, std::size_t name) {
  static const Regex comment(R"((?:/\*+|\{#-?|comment *-?%?\}|\]: *(?:#|<>) *[("']|%%|<%#|\{\{!-*)"
                             R"(|^[ \t>]*(?:%+|//+|;+|--|#+ */))[ \t]*/?$)");
  static const Regex closing(R"(^labrun[ \t]*(?:$|[-*#%){}"']))");
  static const Regex opening("^labrun:?[ \\t]+(?:" + join(marker_kinds(), "|") + ")\\b");
  const std::size_t from = name - std::min(name, most_read);
  const std::string_view before = line.substr(from, name - from);
  const auto sign = comment.find(before);
  if (!sign) return std::nullopt;
  const bool closes = sign->ends_with('/') && !sign->ends_with("//");
  if (!(closes ? closing : opening).found_in(line.substr(name, most_read))) return std::nullopt;
  return Marker{offset_in(line, after_margin(*sign)), name};
}

// With offsets in the line. A comment may go on in the lines below, which `rest` includes.
void find_in_line(std::string_view line, std::string_view rest, std::vector<Marker>& markers) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] != '<' && line[at] != '{' && line[at] != '.' && line[at] != 'l') continue;
    const std::string_view here = rest.substr(at);
    if (here.starts_with("labrun")) {
      if (!markers.empty() && markers.back().name >= at) continue;
      if (const auto marker = foreign_marker(line, at)) markers.push_back(*marker);
    } else if (here.starts_with("<!") || here.starts_with("<--") || here.starts_with("{/*") ||
               (here.starts_with("..") && opens_rst_comment(line.substr(0, at), here))) {
      if (const auto name = name_offset(here)) markers.push_back({at, at + *name});
    }
  }
}

}  // namespace

std::vector<Marker> find_markers(std::string_view text) {
  std::vector<Marker> markers;
  std::vector<Marker> found;
  std::string_view rest = without_bom(text);
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view from_here = rest;
    const std::size_t offset = offset_in(text, rest);
    found.clear();
    find_in_line(take_line(rest), from_here, found);
    for (const Marker& marker : found) {
      if (markers.empty() || markers.back().name < offset + marker.start)
        markers.push_back({offset + marker.start, offset + marker.name, number});
    }
  }
  return markers;
}

std::size_t place_outside_text(std::string_view text, std::vector<Marker>& markers) {
  const std::size_t preamble = preamble_of(text).size();
  for (auto& marker : markers) {
    if (marker.start < preamble) {
      marker.refuse("a region cannot be in the front matter, which is not Markdown");
    } else if (marker.start > 0 && text[marker.start - 1] == '\\') {
      marker.setting = Marker::Setting::example;
    }
  }
  return preamble;
}

}  // namespace labrun

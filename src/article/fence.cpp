#include "article/fence.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "article/lines.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {

std::string_view fence_opening(std::string_view words) {
  if (!words.starts_with("```") && !words.starts_with("~~~")) return {};
  const std::string_view fence = words.substr(0, words.find_first_not_of(words[0]));
  return words[0] == '`' && contains(words.substr(fence.size()), "`") ? std::string_view() : fence;
}

bool closes_fence(std::string_view words, std::string_view fence) {
  return words.starts_with(fence) && trim_end(words).find_first_not_of(fence[0]) == std::string_view::npos;
}

bool is_unseen(std::string_view line) {
  static const Regex unseen(R"(^(?:<!--[^>]*-->|\{/\*[^*]*\*/\}|\{%-? *(?:end)?raw *-?%\})[ \t]*$)");
  const std::string_view words = after_margin(line);
  return words.empty() ||
         ((words[0] == '<' || words[0] == '{') && !contains(words, "labrun") && unseen.found_in(words));
}

bool holds_prose(std::string_view info) {
  static const Regex prose_directive(
      R"(^\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|todo|topic)"
      R"(|sidebar|margin|container|div|only|epigraph|figure|table|toggle|dropdown|card|grid[\w-]*|tabs?|tabbed)"
      R"(|tab-set|tab-item|group-tab|version\w+|deprecated|exercise|solution|prf:\w+)\})");
  return prose_directive.found_in(info);
}

bool opens_container(std::string_view words) {
  static const Regex container(R"(^(?:!!!|\?\?\?\+?|===[!+]*) ?["\w])");
  return !words.empty() && contains("!?=", words.substr(0, 1)) && container.found_in(words);
}

bool takes_options(std::string_view opening) {
  static const Regex directive(R"(^[`~]+ *\{(?:code[\w-]*|sourcecode)\})");
  return contains(opening, "{") && directive.found_in(opening);
}

std::string language_in(std::string_view opening) {
  opening = first_line(opening);
  if (takes_options(opening)) opening.remove_prefix(opening.find('}') + 1);
  opening.remove_prefix(std::min(opening.find_first_not_of("`~ \t{."), opening.size()));
  return boost::to_lower_copy(std::string(opening.substr(0, opening.find_first_of(" \t{},:"))));
}

std::optional<Listing> take_fence(std::string_view& rest) {
  std::string_view text = rest;
  while (!text.empty() && is_unseen(first_line(text))) take_line(text);
  const std::string_view opening = take_line(text);
  const std::string_view margin = margin_of(opening);
  const std::string_view fence = fence_opening(after_margin(opening));
  if (fence.empty()) return std::nullopt;

  Listing listing{std::string(trim_end(after_margin(opening)))};
  listing.language = language_in(listing.opening);
  bool in_options = takes_options(listing.opening);
  std::string_view body = text;
  while (!text.empty()) {
    const std::string_view whole = take_line(text);
    const auto [lacking, start] = std::ranges::mismatch(margin, whole);
    if (std::find(lacking, margin.end(), '>') != margin.end()) break;
    const std::string_view line(start, whole.end());
    if (const std::size_t indentation = line.find_first_not_of(' ');
        indentation < 4 && closes_fence(line.substr(indentation), fence)) {
      listing.body = body.substr(0, offset_in(body, whole));
      rest = text;
      return listing;
    }
    in_options = in_options && line.starts_with(':');
    if (in_options) {
      listing.opening.append("\n").append(line);
      body = text;
    } else {
      listing.code.append(line).push_back('\n');
    }
  }
  return std::nullopt;
}

}  // namespace labrun

#include "compare/order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/tokens.hpp"
#include "normal/sets.hpp"

namespace labrun {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::size_t most_named = 40;

// For each line number, that line of each text. Empty unless they are all as long.
std::vector<Lines> side_by_side(const std::vector<std::string>& texts) {
  std::vector<Lines> rows;
  for (const auto& text : texts) {
    const Lines lines = split_lines(text);
    if (&text == &texts.front()) rows.resize(lines.size());
    if (lines.size() != rows.size()) return {};
    for (std::size_t i = 0; i < lines.size(); ++i) rows[i].push_back(lines[i]);
  }
  return rows;
}

bool differ(const Lines& lines) {
  return std::ranges::adjacent_find(lines, std::not_equal_to()) != lines.end();
}

template <typename Range>
std::string any_of(const Range& patterns) {
  return "(?:" + join({patterns.begin(), patterns.end()}, "|") + ")";
}

// What all the lines have just before these places, as a pattern.
std::string shared_lead(const Lines& lines, const std::vector<std::size_t>& places) {
  constexpr std::size_t most_context = 60;
  std::string_view lead = lines[0].substr(0, places[0]);
  bool is_whole = lead.size() <= most_context;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::string_view other = lines[i].substr(0, places[i]);
    is_whole &= other == lead;
    lead.remove_prefix(static_cast<std::size_t>(
        std::mismatch(lead.rbegin(), lead.rend(), other.rbegin(), other.rend()).first.base() - lead.begin()));
  }
  if (is_whole) return "^" + Regex::quote(lead);
  lead.remove_prefix(lead.size() - std::min(lead.size(), most_context));
  return Regex::quote(lead.substr(std::min(lead.find(' '), lead.size())));  // it may begin inside a token
}

// The short one first. The long one also names the members, which tells the set from others that begin alike.
std::vector<Regex> patterns_for_sets_in(const Lines& lines) {
  std::vector<std::size_t> places(lines.size(), std::string_view::npos);
  for (std::size_t tries = 0; tries < most_named; ++tries) {
    Lines spans;
    std::set<std::string> sorted;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      places[i] = lines[i].find_first_of("{[(", places[i] + 1);
      const auto close =
          places[i] != std::string_view::npos ? closing_bracket(lines[i], places[i]) : std::nullopt;
      if (places[i] == std::string_view::npos) return {};
      std::string span(spans.emplace_back(lines[i].substr(places[i], close ? *close + 1 - places[i] : 1)));
      sort_members(span, 0);
      sorted.insert(std::move(span));
    }
    if (sorted.size() > 1 || !differ(spans)) continue;
    const std::string opening = shared_lead(lines, places) + Regex::quote(spans[0].substr(0, 1));
    std::set<std::string> members;
    for (const auto& member : members_of(spans[0], 0)) members.insert(Regex::quote(trim(member)));
    if (members.size() > most_named) return {Regex(opening)};
    const Regex by_members(fmt::format("{}(?: ?{}[, ]?)+{}", opening, any_of(members),
                                       Regex::quote(spans[0].substr(spans[0].size() - 1))));
    if (trim(opening).size() == 2) return {by_members};  // a bracket alone would take any set
    return {Regex(opening), by_members};
  }
  return {};
}

// Many lines are named by their skeletons.
std::string pattern_for(const std::set<std::string_view>& lines) {
  std::set<std::string> patterns;
  for (const auto line : lines) {
    patterns.insert(lines.size() <= most_named ? Regex::quote(line)
                                               : TokenLine(line).pattern_for_any_tokens());
  }
  return patterns.size() <= most_named * 5 ? "^" + any_of(patterns) + "$" : "";
}

}  // namespace

std::optional<Regex> pattern_for_moved_members(const std::vector<std::string>& texts) {
  const auto rows = side_by_side(texts);
  std::size_t tries = 0;
  for (const Lines& lines : rows) {
    if (!differ(lines) || ++tries > most_named) continue;
    for (const Regex& pattern : patterns_for_sets_in(lines)) {
      // Wherever it matches, something must have moved, and be at rest once sorted.
      const auto is_harmless = [&](const Lines& other) {
        std::size_t matches = 0;
        for (std::size_t from = 0; const auto found = pattern.find(other[0], from); ++matches) {
          from = static_cast<std::size_t>(found->data() - other[0].data()) + found->size();
        }
        return matches == 0 || (matches == 1 && differ(other) && !patterns_for_sets_in(other).empty());
      };
      if (std::ranges::all_of(rows, is_harmless)) return pattern;
    }
  }
  return std::nullopt;
}

std::optional<Regex> pattern_for_moved_lines(const std::vector<std::string>& texts) {
  const auto rows = side_by_side(texts);
  // A stretch ends where every text has had the same lines, as told by a sum that ignores their order.
  std::vector<std::size_t> sums(texts.size());
  std::vector<bool> in_stretch;
  std::set<std::string_view> moved;
  for (const Lines& lines : rows) {
    const bool was_open = std::ranges::adjacent_find(sums, std::not_equal_to()) != sums.end();
    for (std::size_t i = 0; i < lines.size(); ++i) sums[i] += std::hash<std::string_view>()(lines[i]);
    in_stretch.push_back(was_open || differ(lines));
    if (in_stretch.back()) moved.insert(lines[0]);
  }
  const bool is_shuffle = std::ranges::adjacent_find(sums, std::not_equal_to()) == sums.end();
  const std::string text = is_shuffle && !moved.empty() ? pattern_for(moved) : "";
  if (text.empty()) return std::nullopt;

  // A line that stayed put must not join a run of others, or their order would go unchecked.
  Regex pattern(text);
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    const bool both_match = pattern.found_in(rows[i][0]) && pattern.found_in(rows[i + 1][0]);
    const bool one_moved = in_stretch[i] || in_stretch[i + 1];
    const bool both_move_somewhere = moved.contains(rows[i][0]) && moved.contains(rows[i + 1][0]);
    if (both_match && (one_moved ? !both_move_somewhere : rows[i][0] != rows[i + 1][0])) return std::nullopt;
  }
  return pattern;
}

}  // namespace labrun

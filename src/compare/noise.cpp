#include "compare/noise.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace labrun {
namespace {

constexpr std::size_t most_rules = 30;

using Bag = std::multiset<std::string_view>;

template <typename Range>
bool all_equal(const Range& range) {
  return std::ranges::adjacent_find(range, std::not_equal_to()) == range.end();
}

// Takes in the spaces that pad a token to a width, since there are fewer where it is longer.
void add_padding(Hole& hole, std::size_t token, const TokenLine& line, const std::set<std::size_t>& varying,
                 const std::vector<const TokenLine*>& readings) {
  const auto padding = [&](auto spaces) -> std::string {
    std::set<std::size_t> counts;
    for (const auto* reading : readings) counts.insert((reading->*spaces)(token));
    return counts.size() == 1 ? "" : (counts.contains(0) ? " *" : " +");
  };
  const std::size_t end = line.start_of(token) + line.tokens[token].size();
  const bool pads_the_next =
      varying.contains(token + 1) && end + line.spaces_after(token) == line.start_of(token + 1);
  if (const auto after = padding(&TokenLine::spaces_after); !after.empty() && !pads_the_next) {
    const std::string_view unit = line.text.substr(hole.start + hole.size, end - hole.start - hole.size);
    hole = {hole.start, end + line.spaces_after(token) - hole.start,
            hole.pattern + Regex::quote(unit) + after,
            hole.placeholder + std::string(unit) + (after == " +" ? " " : "")};
  }
  if (const auto before = padding(&TokenLine::spaces_before);
      !before.empty() && hole.start == line.start_of(token)) {
    const std::size_t spaces = line.spaces_before(token);
    hole = {hole.start - spaces, hole.size + spaces, before + hole.pattern,
            (before == " +" ? " " : "") + hole.placeholder};
  }
}

}  // namespace

Noise::Noise(const std::vector<std::string>& texts) {
  for (std::size_t i = 0; i < texts.size(); ++i) {
    for (const auto text : split_lines(texts[i])) {
      TokenLine line(text);
      if (line.tokens.empty()) continue;
      const auto [place, is_new] = groups_.try_emplace(line.skeleton);
      if (is_new) in_order_.push_back(&place->second);
      place->second.lines.resize(texts.size());
      place->second.lines[i].push_back(std::move(line));
    }
  }
  for (auto& [skeleton, group] : groups_) find_varying(group);
}

std::vector<const TokenLine*> Noise::Group::readings(std::optional<std::size_t> line) const {
  std::vector<const TokenLine*> all;
  for (const auto& of_text : lines) {
    for (const auto& one : line ? std::span(of_text).subspan(*line, 1) : std::span(of_text))
      all.push_back(&one);
  }
  return all;
}

std::vector<std::string_view> Noise::Group::values(std::size_t token, std::optional<std::size_t> line) const {
  std::vector<std::string_view> all;
  for (const auto* reading : readings(line)) all.push_back(reading->tokens[token]);
  return all;
}

void Noise::find_varying(Group& group) {
  const auto& first = group.lines.front();
  group.varying.resize(first.size());
  if (first.empty() ||
      std::ranges::any_of(group.lines, [&](const auto& other) { return other.size() != first.size(); }))
    return;
  for (std::size_t token = 0; token < first[0].tokens.size(); ++token) {
    std::vector<std::map<std::string_view, std::size_t>> counts(group.lines.size());
    for (std::size_t text = 0; text < counts.size(); ++text) {
      for (const auto& line : group.lines[text]) ++counts[text][line.tokens[token]];
    }
    if (all_equal(counts)) continue;  // the values have at most changed places
    for (std::size_t line = 0; line < first.size(); ++line) {
      // A value that every text has, somewhere, is fixed too, unless it is short enough to be chance.
      const std::string_view value = first[line].tokens[token];
      const bool only_moved = value.size() > 2 && std::ranges::all_of(counts, [&](auto& count) {
                                return count[value] == counts[0][value];
                              });
      if (!only_moved && !all_equal(group.values(token, line))) group.varying[line].insert(token);
    }
  }
}

bool Noise::is_all_that_goes(MaskSet masks) const {
  const Rules rules{masks};
  bool changes_something = false;
  for (const auto* group : in_order_) {
    for (std::size_t i = 0; i < group->varying.size(); ++i) {
      const TokenLine& line = group->lines[0][i];
      const std::string whole = std::string(line.text) + "\n";
      const std::string masked = remask(whole, rules);
      if (masked == whole) continue;
      // Nobody claims an address, but a time or an id that stands alone may be all that the probe has to say.
      if (masks != mask_named("pointer") && is_all_hidden(masked)) return false;
      changes_something = true;
      const TokenLine after(masked);
      Bag left(after.tokens.begin(), after.tokens.end());
      for (std::size_t token = 0; token < line.tokens.size(); ++token) {
        if (!group->varying[i].contains(token) && left.extract(line.tokens[token]).empty()) return false;
      }
    }
  }
  return changes_something;
}

// With `for_all`, the rules serve every line of the group.
std::vector<Replacement> Noise::rules_for(const Group& group, std::size_t index, bool for_all) const {
  const TokenLine& line = group.lines[0][index];
  const auto& varying = group.varying[index];
  const auto which = for_all ? std::nullopt : std::optional(index);
  std::vector<Hole> holes;
  for (std::size_t token = 0; token < line.tokens.size(); ++token) {
    const auto values = group.values(token, which);
    if (varying.contains(token)) {
      auto hole = hole_for(line, token, values);
      if (!hole) return {};
      add_padding(*hole, token, line, varying, group.readings(which));
      holes.push_back(*hole);
    } else if (!all_equal(values)) {
      const std::string_view own = line.tokens[token];
      holes.push_back({line.start_of(token), own.size(),
                       contains(own, " ") ? pattern_like_date(own) : std::string(any_token), ""});
    }
  }

  auto rules = anchored_rules(line.text, holes);
  if (is_all_hidden(remask(std::string(line.text) + "\n", {0, rules}))) return {};
  for (const auto* reading : for_all ? group.readings(which) : std::vector<const TokenLine*>()) {
    if (!std::ranges::all_of(rules, [&](const auto& rule) { return rule.match.found_in(reading->text); }))
      return {};
  }
  for (const auto* other : in_order_) {
    for (std::size_t i = 0; i < other->varying.size(); ++i) {
      const bool is_alike = other == &group && std::ranges::includes(other->varying[i], varying);
      const auto takes_it = [&](const Replacement& rule) {
        return rule.match.found_in(other->lines[0][i].text);
      };
      if (!is_alike && std::ranges::any_of(rules, takes_it)) return {};
    }
  }
  return rules;
}

std::vector<Replacement> Noise::rules() const {
  std::vector<Replacement> all;
  std::size_t tries = 0;
  for (const auto* group : in_order_) {
    bool is_served = false;
    for (std::size_t line = 0; line < group->varying.size() && !is_served; ++line) {
      if (group->varying[line].empty()) continue;
      if (++tries > 4 * most_rules || all.size() >= most_rules) return all;
      auto rules = line == 0 && all_equal(group->varying) ? rules_for(*group, line, true) : decltype(all)();
      is_served = !rules.empty();
      for (auto& rule : is_served ? std::move(rules) : rules_for(*group, line, false)) {
        if (std::ranges::none_of(
                all, [&](const Replacement& one) { return one.match.pattern() == rule.match.pattern(); }))
          all.push_back(std::move(rule));
      }
    }
  }
  return all;
}

}  // namespace labrun

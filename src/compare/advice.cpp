#include "compare/advice.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "base/strings.hpp"
#include "compare/lasting.hpp"
#include "compare/noise.hpp"
#include "compare/order.hpp"

namespace labrun {
namespace {

using Lines = std::vector<std::string_view>;
using Texts = std::vector<std::string>;

constexpr std::size_t most_listed = 20;
constexpr std::size_t most_sets = 20;
constexpr std::size_t most_bytes_studied = std::size_t{4} << 20;

void remask_all(const Rules& rules, Texts& texts) {
  for (auto& text : texts) text = remask(text, rules);
}

// Only if no line that stayed the same has frames too.
bool redraws_a_line(const Texts& texts) {
  const Rules rules{mask_named("progress")};
  bool redraws = false;
  for (const auto line : split_lines(texts.front())) {
    const std::string whole = std::string(line) + "\n";
    if (!contains(line, "<0x0d>") || remask(whole, rules) == whole) continue;
    if (std::ranges::all_of(texts, [&](const std::string& text) {
          return text.starts_with(whole) || contains(text, "\n" + whole);
        }))
      return false;
    redraws = true;
  }
  return redraws;
}

// `replace` sees a line before its sets are sorted, so no rule may be anchored on their members.
Texts without_members(Texts texts, const std::vector<Regex>& sets) {
  static const Regex brackets(R"([{\[(](.*)[}\])])");
  for (auto& text : sets.empty() ? std::span<std::string>() : std::span(texts)) {
    std::string rest;
    for (const auto whole : split_lines(text)) {
      std::string line(whole);
      if (std::ranges::any_of(sets, [&](const Regex& set) { return set.found_in(whole); }))
        brackets.replace_groups(line, "<name>");
      rest += line + "\n";
    }
    text = std::move(rest);
  }
  return texts;
}

// Sets come before tokens, since numbers that have changed places would look like numbers that have changed.
void advise(Texts originals, Variation& variation) {
  Rules& advice = variation.advice;
  Texts texts = originals;
  if (redraws_a_line(texts)) remask_all({advice.masks = mask_named("progress")}, texts);
  while (advice.sets.size() < most_sets) {
    const auto pattern = pattern_for_moved_members(texts);
    if (!pattern || std::ranges::count(advice.sets, pattern->pattern(), &Regex::pattern) > 0) break;
    advice.sets.push_back(*pattern);
    remask_all({.masks = 0, .sets = {*pattern}}, texts);
  }
  for (const char* name : {"pointer", "pid", "timestamp", "duration"}) {
    if (!Noise(texts).is_all_that_goes(mask_named(name))) continue;
    advice.masks |= mask_named(name);
    remask_all({mask_named(name)}, texts);
  }
  advice.replace = Noise(without_members(texts, advice.sets)).rules();
  remask_all({0, advice.replace}, texts);
  if (const auto pattern = pattern_for_moved_lines(texts)) advice.unordered = {*pattern};

  remask_all(advice, originals);  // together, in the order that the normaliser has for them
  variation.settles = std::ranges::adjacent_find(originals, std::not_equal_to()) == originals.end() &&
                      !(contains(originals[0], "<timestamp>") && tells_part_of_the_time(originals[0]));
}

void list_varying_lines(Lines rests, Variation& variation) {
  for (std::size_t number = 1; std::ranges::any_of(rests, std::not_fn(&std::string_view::empty)); ++number) {
    std::map<std::string_view, std::size_t> counts;
    for (auto& rest : rests) ++counts[rest.empty() ? "(the output has ended)" : take_until(rest, '\n')];
    if (counts.size() == 1) continue;
    if (variation.lines.size() == most_listed) {
      ++variation.more_lines;
      continue;
    }
    VaryingLine& line = variation.lines.emplace_back(VaryingLine{number, {}});
    for (const auto& [text, runs] : counts) line.readings.push_back({shortened(text), runs});
    std::ranges::stable_sort(line.readings, std::greater(), &VaryingLine::Reading::runs);
  }
}

}  // namespace

Variation study_variation(const std::vector<std::string_view>& texts) {
  Variation variation;
  if (std::ranges::adjacent_find(texts, std::not_equal_to()) == texts.end()) return variation;
  list_varying_lines(texts, variation);
  if (std::ranges::all_of(texts, [](std::string_view text) { return text.size() <= most_bytes_studied; })) {
    advise({texts.begin(), texts.end()}, variation);
  }
  return variation;
}

}  // namespace labrun

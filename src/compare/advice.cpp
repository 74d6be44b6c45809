#include "compare/advice.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using Lines = std::vector<std::string_view>;
using Texts = std::set<std::string>;

constexpr std::size_t most_listed = 20;
constexpr std::size_t most_rules = 20;
constexpr std::size_t most_bytes_studied = std::size_t{4} << 20;
constexpr std::size_t most_context = 40;

Texts apply_rules(const Texts& texts, const Rules& rules) {
  Texts result;
  for (const auto& text : texts) {
    // Normalising again escapes the first pass's escapes, which this undoes.
    result.insert(replace_all(normalise(text, rules), "<0x3c>", "<"));
  }
  return result;
}

// For each text, in its order, the lines that not every text has. Moving a line does not make it one.
std::vector<Lines> unshared_lines(const Texts& texts) {
  std::map<std::string_view, std::size_t> holders;
  for (const auto& text : texts) {
    const Lines lines = split_lines(text);
    for (const auto line : std::set(lines.begin(), lines.end())) ++holders[line];
  }
  std::vector<Lines> unshared;
  for (const auto& text : texts) {
    unshared.push_back(split_lines(text));
    std::erase_if(unshared.back(), [&](std::string_view line) { return holders[line] == texts.size(); });
  }
  return unshared;
}

std::size_t unshared_bytes(const Texts& texts) {
  std::size_t bytes = 0;
  for (const auto& lines : unshared_lines(texts)) {
    for (const auto line : lines) bytes += line.size() + 1;
  }
  return bytes;
}

// Whether a cut here would fall inside a word, a number or a character.
bool splits_token(std::string_view line, std::size_t at) {
  const auto is_part = [&](std::size_t i) {
    const auto c = static_cast<unsigned char>(line[i]);
    const bool digit_follows =
        i + 1 < line.size() && std::isdigit(static_cast<unsigned char>(line[i + 1])) != 0;
    const bool digit_precedes = i > 0 && std::isdigit(static_cast<unsigned char>(line[i - 1])) != 0;
    return std::isalnum(c) != 0 || c == '_' || c >= 0x80 || (c == '.' && digit_follows && digit_precedes);
  };
  return at > 0 && at < line.size() && is_part(at - 1) && is_part(at);
}

// What some lines have in common at each end, and a pattern for what lies between.
struct Shape {
  std::string_view head;
  std::string_view tail;
  std::string middle;
};

Shape shape_of(const Lines& lines) {
  const std::string_view first = lines.front();
  const auto any = [&](auto predicate) { return std::ranges::any_of(lines, predicate); };
  std::size_t head = first.size();
  for (const auto line : lines)
    head = std::min<std::size_t>(head, std::ranges::mismatch(first, line).in1 - first.begin());
  while (any([&](std::string_view line) { return splits_token(line, head); })) --head;
  std::size_t tail = 0;
  while (!any([&](std::string_view line) {
    return head + tail >= line.size() || head + tail >= first.size() ||
           line[line.size() - tail - 1] != first[first.size() - tail - 1];
  })) {
    ++tail;
  }
  while (tail > 0 && any([&](std::string_view line) { return splits_token(line, line.size() - tail); }))
    --tail;

  Shape shape{first.substr(0, head), first.substr(first.size() - tail), ".*"};
  for (const char* pattern : {R"(\d+(?:\.\d+)?(?:e-\d+)?)", R"(\w+)", R"(\S+)"}) {
    const Regex whole(std::string("^") + pattern + "$");
    if (!any([&](std::string_view line) {
          return !whole.found_in(line.substr(head, line.size() - head - tail));
        })) {
      shape.middle = pattern;
      break;
    }
  }
  return shape;
}

// `replace` sees a line before the masks do, so its pattern must stop short of any placeholder.
Replacement replacement_for(const Lines& lines) {
  const Shape shape = shape_of(lines);
  std::string_view head = shape.head.substr(shape.head.rfind('>') + 1);
  head.remove_prefix(character_start(head, head.size() - std::min(head.size(), most_context)));
  std::string_view tail = shape.tail.substr(0, shape.tail.find('<'));
  tail = tail.substr(0, character_start(tail, most_context));
  const std::string pattern = (head.size() == shape.head.size() ? "^" : "") + Regex::quote(head) +
                              shape.middle + Regex::quote(tail) +
                              (tail.size() == shape.tail.size() ? "$" : "");
  const std::string with =
      std::string(head) + (shape.middle.starts_with("\\d") ? "<N>" : "<any>") + std::string(tail);
  return {Regex(pattern), replace_all(with, "\\", "\\\\")};
}

// The first line that varies, as each text has it. Empty if some text has none.
Lines first_unshared(const Texts& texts) {
  Lines firsts;
  for (const auto& lines : unshared_lines(texts)) {
    if (lines.empty()) return {};
    firsts.push_back(lines.front());
  }
  return firsts;
}

// The first stretch of lines that the texts hold in different orders. Empty if there is none.
Lines first_shuffle(const Texts& texts) {
  std::vector<Lines> all;
  for (const auto& text : texts) all.push_back(split_lines(text));
  const Lines& first = all.front();
  if (std::ranges::any_of(all, [&](const Lines& lines) { return lines.size() != first.size(); })) return {};
  const auto differs = [&](std::size_t i) {
    return std::ranges::any_of(all, [&](const Lines& lines) { return lines[i] != first[i]; });
  };
  std::size_t start = 0;
  while (start < first.size() && !differs(start)) ++start;
  // The stretch ends where every text has had the same lines, as told by a sum that ignores their order.
  std::vector<std::size_t> sums(all.size());
  for (std::size_t end = start; end < first.size(); ++end) {
    for (std::size_t i = 0; i < all.size(); ++i) sums[i] += std::hash<std::string_view>()(all[i][end]);
    if (std::ranges::adjacent_find(sums, std::not_equal_to()) == sums.end()) {
      return {first.begin() + static_cast<long>(start), first.begin() + static_cast<long>(end) + 1};
    }
  }
  return {};
}

Regex pattern_for_shuffle(const Lines& lines) {
  const Shape shape = shape_of(lines);
  if (!trim(shape.head).empty() || !trim(shape.tail).empty() || lines.size() > most_listed) {
    // Not the narrowest middle: the next run may move a line that stayed put in these.
    return Regex("^" + Regex::quote(shape.head) + (shape.middle == ".*" ? ".*" : "\\S+") +
                 Regex::quote(shape.tail) + "$");
  }
  std::vector<std::string> choices;
  for (const auto line : std::set(lines.begin(), lines.end())) choices.push_back(Regex::quote(line));
  return Regex("^(?:" + join(choices, "|") + ")$");
}

// Each step keeps a rule only if it helps, trying the narrowest kind first.
void advise(Texts texts, Variation& variation) {
  Rules& advice = variation.advice;
  for (const char* name : {"pid", "timestamp", "duration"}) {
    const Rules rule{mask_named(name), {}, {}};
    Texts masked = apply_rules(texts, rule);
    if (masked == texts || unshared_lines(masked).front().size() >= unshared_lines(texts).front().size())
      continue;
    advice.masks |= rule.masks;
    texts = std::move(masked);
  }
  for (Lines lines; advice.replace.size() < most_rules && !(lines = first_unshared(texts)).empty();) {
    const Rules rule{0, {replacement_for(lines)}, {}};
    // Hiding every line would settle any probe, and leave nothing to check.
    if (rule.replace[0].match.pattern() == "^.*$") break;
    Texts replaced = apply_rules(texts, rule);
    if (unshared_bytes(replaced) >= unshared_bytes(texts)) break;
    advice.replace.push_back(rule.replace[0]);
    texts = std::move(replaced);
  }
  for (Lines lines; advice.unordered.size() < most_rules && !(lines = first_shuffle(texts)).empty();) {
    advice.unordered.push_back(pattern_for_shuffle(lines));
    texts = apply_rules(texts, {0, {}, advice.unordered});
  }
  variation.settles = texts.size() == 1;
}

void list_varying_lines(Lines rests, Variation& variation) {
  constexpr std::size_t most_bytes = 200;
  for (std::size_t number = 1; std::ranges::any_of(rests, std::not_fn(&std::string_view::empty)); ++number) {
    std::map<std::string_view, std::size_t> counts;
    for (auto& rest : rests) ++counts[rest.empty() ? "(the output has ended)" : take_until(rest, '\n')];
    if (counts.size() == 1) continue;
    if (variation.lines.size() == most_listed) {
      ++variation.more_lines;
      continue;
    }
    VaryingLine& line = variation.lines.emplace_back(VaryingLine{number, {}});
    for (const auto& [text, runs] : counts) {
      const std::string_view shown = text.substr(0, character_start(text, most_bytes));
      line.readings.push_back({std::string(shown) + (shown.size() < text.size() ? "…" : ""), runs});
    }
    std::ranges::stable_sort(line.readings, std::greater(), &VaryingLine::Reading::runs);
  }
}

}  // namespace

Variation study_variation(const std::vector<std::string_view>& texts) {
  const std::set<std::string_view> distinct(texts.begin(), texts.end());
  Variation variation;
  variation.runs = texts.size();
  variation.outputs = distinct.size();
  if (distinct.size() < 2) return variation;
  list_varying_lines(texts, variation);
  if (std::ranges::all_of(distinct,
                          [](std::string_view text) { return text.size() <= most_bytes_studied; })) {
    advise(Texts(distinct.begin(), distinct.end()), variation);
  }
  return variation;
}

}  // namespace labrun

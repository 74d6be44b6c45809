#include "compare/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using Values = std::vector<std::string_view>;

constexpr std::string_view uuid = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
constexpr std::string_view decimal = R"(\d+(?:\.\d+)?(?:e[+-]?\d+)?)";

// A moment as a record of numbers, of which only the last differ from one run to the next.
constexpr std::string_view moment =
    R"(20\d\d, 1?\d(?:, [0-5]?\d){4}, \d{3,6}|tm_year=\d+(?:, tm_[a-z]+=\d+){7})";

std::size_t offset_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}

bool all_are(const Values& values, std::string_view pattern) {
  const Regex whole(fmt::format("^(?:{})$", pattern));
  return std::ranges::all_of(values, [&](std::string_view value) { return whole.found_in(value); });
}

// Takes off what all values begin and end with, as far as `is_fixed` allows. Returns how much at the start.
template <typename Predicate>
std::size_t strip_shared(Values& values, Predicate is_fixed) {
  const auto strip = [&](auto end_of, auto remove) {
    std::size_t count = 0;
    for (; std::ranges::all_of(values,
                               [&](auto value) {
                                 return value.size() > 1 && end_of(value) == end_of(values[0]) &&
                                        is_fixed(end_of(value));
                               });
         ++count) {
      for (auto& value : values) remove(value);
    }
    return count;
  };
  strip([](std::string_view value) { return value.back(); },
        [](std::string_view& value) { value.remove_suffix(1); });
  return strip([](std::string_view value) { return value.front(); },
               [](std::string_view& value) { value.remove_prefix(1); });
}

// The narrowest, so that a number which changes its kind is still seen.
std::optional<std::string> number_pattern(const Values& values) {
  for (const std::string& pattern :
       {std::string(R"(\d+)"), std::string(R"(-?\d+)"), std::string(decimal), fmt::format("-?{}", decimal)}) {
    if (all_are(values, pattern)) return pattern;
  }
  return std::nullopt;
}

bool have_one_length(const Values& values) {
  return std::ranges::adjacent_find(values, std::not_equal_to(), &std::string_view::size) == values.end();
}

std::string pattern_for(std::string_view stretch, std::size_t start, std::span<const Hole> holes,
                        std::string& with) {
  std::string pattern;
  int groups = 0;
  std::size_t done = 0;
  const auto add_fixed = [&](std::size_t end) {
    pattern += Regex::quote(stretch.substr(done, end - done));
    with += replace_all(stretch.substr(done, end - done), "\\", "\\\\");
  };
  for (const Hole& hole : holes) {
    const bool is_kept = hole.placeholder.empty();
    if (is_kept && groups == 9) continue;  // as many as a rewrite can name
    add_fixed(hole.start - start);
    pattern += is_kept ? "(" + hole.pattern + ")" : hole.pattern;
    with += is_kept ? fmt::format("\\{}", ++groups) : hole.placeholder;
    done = hole.start - start + hole.size;
  }
  add_fixed(stretch.size());
  return pattern;
}

}  // namespace

TokenLine::TokenLine(std::string_view line) : text(line) {
  static const Regex token(fmt::format(
      R"(<tmp(?:dir)?>/[\w.-]+|{}|\b{}\b|\b(?:{}|{})\b|\btmp\.?\w{{6,}}|-?[A-Za-z]*\d[A-Za-z0-9]*(?:\.\d+)?(?:e[+-]\d+)?[a-z]*|\b[a-f]{{6,}}\b)",
      placeholder_pattern().pattern(), uuid, timestamp_pattern, moment));
  std::size_t done = 0;
  for (std::size_t from = 0; auto found = token.find(line, from);) {
    from = offset_in(line, *found) + found->size();
    if (found->ends_with('>')) continue;
    if (found->starts_with('<')) take_until(*found, '/');
    skeleton.append(trim(line.substr(done, offset_in(line, *found) - done))).push_back('\0');
    tokens.push_back(*found);
    done = from;
  }
  skeleton += trim(line.substr(done));
}

std::size_t TokenLine::start_of(std::size_t token) const {
  return offset_in(text, tokens[token]);
}

std::size_t TokenLine::spaces_before(std::size_t token) const {
  return start_of(token) - (text.substr(0, start_of(token)).find_last_not_of(' ') + 1);
}

std::size_t TokenLine::spaces_after(std::size_t token) const {
  const std::string_view rest = text.substr(start_of(token) + tokens[token].size());
  return std::min(rest.find_first_not_of(' '), rest.size());
}

std::string TokenLine::pattern_for_any_tokens() const {
  std::string pattern;
  std::size_t done = 0;
  for (std::size_t token = 0; token < tokens.size(); ++token) {
    pattern += Regex::quote(text.substr(done, start_of(token) - done)) + std::string(any_token);
    done = start_of(token) + tokens[token].size();
  }
  return pattern + Regex::quote(text.substr(done));
}

bool is_all_hidden(std::string_view line) {
  static const Regex substance(R"([\pL\pN])");
  std::string rest(line);
  placeholder_pattern().replace(rest, "");
  return rest != line && !substance.found_in(rest);
}

std::string pattern_like_date(std::string_view date) {
  static const Regex part(R"(([A-Z][a-z]+|\d+(?:st|nd|rd|th)?| +))");
  std::string pattern = Regex::quote(date);
  part.rewrite_groups(pattern, [](std::string_view found) -> std::string {
    if (found.front() == ' ') return " +";
    if (std::isalpha(static_cast<unsigned char>(found.front())) != 0) return "[A-Z][a-z]+";
    return std::isalpha(static_cast<unsigned char>(found.back())) != 0 ? R"(\d+[a-z]{2})" : R"(\d+)";
  });
  return pattern;
}

std::optional<Hole> hole_for(const TokenLine& line, std::size_t token, const Values& values) {
  const std::string_view own = line.tokens[token];
  const std::size_t start = line.start_of(token);
  if (all_are(values, uuid)) return Hole{start, own.size(), std::string(uuid), "<uuid>"};
  if (all_are(values, timestamp_pattern) || all_are(values, moment))
    return Hole{start, own.size(), pattern_like_date(own), "<timestamp>"};

  // The line's own value goes last, to tell where its hole is.
  Values cores = values;
  cores.push_back(own);
  const auto hole = [&](std::size_t skipped, std::string pattern, const char* placeholder) {
    return Hole{start + skipped, cores.back().size(), std::move(pattern), placeholder};
  };
  if (line.text.substr(0, start).ends_with(">/") || all_are(values, R"(tmp\.?\w{6,})")) {
    Values whole = cores;
    const std::size_t skipped = strip_shared(cores, [](char) { return true; });
    if (have_one_length(cores) && all_are(cores, R"(\w{5,})") && !number_pattern(cores))
      return hole(skipped, R"(\w+)", "<name>");
    cores = std::move(whole);
  }
  const bool is_hex =
      all_are(values, "-?(?:0x[0-9a-fA-F]+|[0-9a-f]{4,}|[0-9A-F]{4,})") && !number_pattern(values);
  const std::size_t skipped =
      strip_shared(cores, [&](unsigned char c) { return is_hex ? c == '-' : std::isdigit(c) == 0; });
  if (const auto pattern = is_hex ? std::nullopt : number_pattern(cores))
    return hole(skipped, *pattern, "<N>");
  if (all_are(cores, "0x[0-9a-fA-F]+")) return hole(skipped, "0x[0-9a-fA-F]+", "<hex>");
  if (!all_are(cores, "[0-9a-fA-F]{4,}")) return std::nullopt;
  return hole(skipped,
              have_one_length(cores) && cores[0].size() < 1000
                  ? fmt::format("[0-9a-fA-F]{{{}}}", cores[0].size())
                  : "[0-9a-fA-F]{4,}",
              "<hex>");
}

std::vector<Replacement> anchored_rules(std::string_view line, const std::vector<Hole>& holes) {
  constexpr std::size_t most_context = 60;
  std::vector<Replacement> rules;
  auto first = holes.begin();
  for (std::size_t start = 0; first != holes.end();) {
    const auto placeholder = placeholder_pattern().find(line, start);
    std::size_t end = placeholder ? offset_in(line, *placeholder) : line.size();
    const std::size_t next = end + (placeholder ? placeholder->size() : 0);
    const auto last = std::find_if(first, holes.end(), [&](const Hole& hole) { return hole.start >= end; });
    if (std::any_of(first, last, [](const Hole& hole) { return !hole.placeholder.empty(); })) {
      if (first->start - start > most_context)
        start = std::min(line.find(' ', character_start(line, first->start - most_context)), first->start);
      end =
          std::min(end, character_start(line, std::prev(last)->start + std::prev(last)->size + most_context));
      std::string with;
      const std::string pattern = pattern_for(line.substr(start, end - start), start, {first, last}, with);
      rules.push_back(
          {Regex(fmt::format("{}{}{}", start == 0 ? "^" : "", pattern, end == line.size() ? "$" : "")),
           with});
    }
    first = last;
    start = next;
  }
  return rules;
}

std::string remask(std::string_view text, const Rules& rules) {
  return normalise(text, rules, {.escapes = false});
}

std::string shortened(std::string_view line) {
  constexpr std::size_t most_bytes = 200;
  const std::string_view shown = line.substr(0, character_start(line, most_bytes));
  return std::string(shown) + (shown.size() < line.size() ? "…" : "");
}

}  // namespace labrun

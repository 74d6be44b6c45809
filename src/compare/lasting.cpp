#include "compare/lasting.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/strings.hpp"
#include "compare/tokens.hpp"
#include "normal/sieve.hpp"

namespace labrun {
namespace {

constexpr std::size_t most_rules = 20;

Regex spellings_of(std::chrono::year_month_day day) {
  constexpr std::array months = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                 "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const int year = static_cast<int>(day.year());
  const auto month = static_cast<unsigned>(day.month());
  return Regex(fmt::format(
      R"(\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? +)?(?:{y}[-/.]0?{m}[-/.]0?{d}|0?{d}[-/.]0?{m}[-/.]{y}|0?{m}[-/]0?{d}[-/]{y})"
      R"(|{y}{m:02}{d:02}|{y}, {m}, {d}|(?:{m:02}/{d:02}|{d:02}/{m:02})/{short:02}|0?{d}{th}[ -]{month}[a-z]*,?[ -]{y})"
      R"(|{month}[a-z]*\.? +0?{d}{th},?(?: [\d:]{{8}}(?: [A-Z]{{3,4}})?)? {y})(?:[T ]\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:?\d\d)?)?\b)",
      fmt::arg("y", year), fmt::arg("short", year % 100), fmt::arg("m", month),
      fmt::arg("month", months.at(month - 1)), fmt::arg("d", static_cast<unsigned>(day.day())),
      fmt::arg("th", "(?:st|nd|rd|th)?")));
}

void note(Variation& study, std::string_view text, std::string_view line, std::string_view what,
          std::string_view mask) {
  study.will_not_last =
      study.will_not_last ? fmt::format("{}, and {}", *study.will_not_last, what) : std::string(what);
  study.kept_by.emplace_back(mask);
  study.lines.push_back(
      {static_cast<std::size_t>(std::count(text.data(), line.data(), '\n')) + 1, {{shortened(line), 0}}});
}

void study_mask(Variation& study, std::string_view text, const Mask& mask) {
  Sieve sieve;
  sieve.add(0, mask.hint);
  MaskState state;
  std::string masked;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    if (sieve.bits_for(line) == 0) continue;
    mask.apply(masked = line, state);
    if (masked == line) continue;
    note(study, text, line, mask.takes, mask.name);
    study.advice.masks |= mask_named(mask.name);
    return;
  }
}

// The `timestamp` mask will do only where no other date is printed, since that may be the claim.
void study_dates(Variation& study, std::string_view text, const Regex& date) {
  if (!date.found_in(text)) return;
  std::map<std::string_view, std::vector<Hole>> dated;
  std::string undated;
  for (const auto line : split_lines(text)) {
    std::size_t done = 0;
    while (const auto found = date.find(line, done)) {
      if (dated.empty()) note(study, text, line, "today's date", "timestamp");
      const auto start = static_cast<std::size_t>(found->data() - line.data());
      if (done == 0) dated[line].clear();
      dated[line].push_back({start, found->size(), pattern_like_date(*found), "<timestamp>"});
      undated.append(line.substr(done, start - done)).append("<timestamp>");
      done = start + found->size();
    }
    undated.append(line.substr(done)).push_back('\n');
  }
  if (remask(text, {mask_named("timestamp")}) == undated) {
    study.advice.masks |= mask_named("timestamp");
    return;
  }
  Rules rules{0};
  for (const auto& [line, holes] : dated) {
    if (rules.replace.size() <= most_rules)
      std::ranges::move(anchored_rules(line, holes), std::back_inserter(rules.replace));
  }
  study.settles = remask(text, rules) == undated;
  if (study.settles) study.advice.replace = std::move(rules.replace);
}

}  // namespace

std::chrono::year_month_day today() {
  return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
}

Variation study_lasting(std::string_view text, const Rules& rules, MaskSet chosen,
                        std::chrono::year_month_day day) {
  Variation study{.settles = true};
  for (const auto& mask : all_masks()) {
    // Whoever has asked for no colours does not want what `ansi` leaves of the terminal's codes either.
    const bool is_due = mask.use == Mask::Use::or_refused ||
                        (mask.name == "terminal" && (rules.masks & mask_named("ansi")) != 0);
    if (is_due && ((chosen | rules.masks) & mask_named(mask.name)) == 0) study_mask(study, text, mask);
  }
  static std::map<std::chrono::year_month_day, Regex> dates;
  if (!dates.contains(day)) dates.emplace(day, spellings_of(day));
  if ((chosen & ~rules.masks & mask_named("timestamp")) == 0) study_dates(study, text, dates.at(day));
  return study;
}

}  // namespace labrun

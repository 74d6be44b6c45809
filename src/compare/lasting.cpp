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

constexpr int days_near = 31;
constexpr std::array months = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                               "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

using Day = std::chrono::year_month_day;

std::string for_day(std::string_view pattern, Day day) {
  const int year = static_cast<int>(day.year());
  const auto month = static_cast<unsigned>(day.month());
  return fmt::format(fmt::runtime(pattern), fmt::arg("y", year), fmt::arg("short", year % 100),
                     fmt::arg("m", month), fmt::arg("month", months.at(month - 1)),
                     fmt::arg("d", static_cast<unsigned>(day.day())), fmt::arg("th", "(?:st|nd|rd|th)?"));
}

// A match may take in the underscores that join it to a name.
const Regex& spellings_of(Day day) {
  constexpr std::string_view spellings =
      R"((?:\b|_)(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? +)?(?:{y}[-/.]0?{m}[-/.]0?{d}|0?{d}[-/.]0?{m}[-/.]{y})"
      R"(|0?{m}[-/]0?{d}[-/]{y}|{y}{m:02}{d:02}(?:[-_T]?\d{{6}}|[-_T]\d{{4}})?|{y}, {m}, {d}(?:(?:, \d+){{2,4}})?)"
      R"(|tm_year={y}, tm_mon={m}, tm_mday={d}(?:, tm_[a-z]{{3,4}}=\d+)*|(?:{m:02}/{d:02}|{d:02}/{m:02})/{short:02})"
      R"(|0?{d}{th}[ /-]{month}[a-z]*,?[ /-]{y}|{month}[a-z]*\.? +0?{d}{th},?(?: [\d:]{{8}}(?: [A-Z]{{3,4}})?)? {y}))"
      R"((?:[T ]\d\d:\d\d(?::\d\d)?(?: [AP]M|Z|[+-]\d\d:?\d\d)?)?(?:_|\b))";
  static std::map<Day, Regex> known;
  const auto found = known.find(day);
  return (found != known.end() ? found : known.emplace(day, Regex(for_day(spellings, day))).first)->second;
}

// Beside today's date, it was probably reckoned from it. Then it is the claim, and will not last either.
bool holds_a_day_near(std::string_view text, Day day) {
  for (int offset = -days_near; offset <= days_near; ++offset) {
    if (spellings_of(std::chrono::sys_days(day) + std::chrono::days(offset)).found_in(text)) return true;
  }
  return false;
}

void note(Variation& study, std::string_view text, std::string_view line, std::string_view what,
          std::string_view mask) {
  study.will_not_last =
      study.will_not_last ? fmt::format("{}, and {}", *study.will_not_last, what) : std::string(what);
  study.kept_by.emplace_back(mask);
  study.lines.push_back(
      {static_cast<std::size_t>(std::count(text.begin(), line.begin(), '\n')) + 1, {{shortened(line), 0}}});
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
void study_dates(Variation& study, std::string_view text, Day day) {
  const Regex& date = spellings_of(day);
  if (!date.found_in(text)) return;
  std::map<std::string_view, std::vector<Hole>> dated;
  std::string undated;
  for (const auto line : split_lines(text)) {
    const std::size_t line_start = undated.size();
    std::size_t done = 0;
    while (auto found = date.find(line, done)) {
      if (found->starts_with('_')) found->remove_prefix(1);
      if (found->ends_with('_')) found->remove_suffix(1);
      if (dated.empty()) note(study, text, line, "today's date", "timestamp");
      const auto start = static_cast<std::size_t>(found->data() - line.data());
      if (done == 0) dated[line].clear();
      dated[line].push_back({start, found->size(), pattern_like_date(*found), "<timestamp>"});
      undated.append(line.substr(done, start - done)).append("<timestamp>");
      done = start + found->size();
    }
    undated.append(line.substr(done)).push_back('\n');
    if (done > 0 && is_all_hidden(std::string_view(undated).substr(line_start))) study.settles = false;
  }
  study.settles = study.settles && !holds_a_day_near(undated, day) && !tells_part_of_the_time(undated);
  if (!study.settles) return;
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

bool tells_part_of_the_time(std::string_view text, std::chrono::system_clock::time_point now) {
  using namespace std::chrono;
  std::string pattern = for_day(R"(\b{month}[a-z]* +0?{d}{th},? <timestamp>)", floor<days>(now));
  for (const auto moment : {now, now - minutes(1)}) {
    const hh_mm_ss time(moment - floor<days>(moment));
    pattern += fmt::format(R"(|(?:^|[^\d:])0?(?:{}|{}):{:02}(?:$|[^\d:]))", time.hours().count(),
                           make12(time.hours()).count(), time.minutes().count());
  }
  return Regex(pattern).found_in(text);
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
  if ((chosen & ~rules.masks & mask_named("timestamp")) == 0) study_dates(study, text, day);
  return study;
}

}  // namespace labrun

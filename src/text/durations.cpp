#include "text/durations.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/strings.hpp"
#include "text/regex.hpp"
#include "text/unicode.hpp"

namespace labrun {
namespace {

struct Duration {
  std::size_t start;  // of the number
  std::size_t end;
  std::string_view number;
  int unit_exponent;  // -3 for milliseconds
};

int exponent_of(std::string_view unit) {
  if (unit.starts_with("m") && !unit.starts_with("micro")) return -3;
  if (unit == "мс") return -3;
  if (unit.starts_with("n") || unit == "нс") return -9;
  return unit.starts_with("s") || unit.starts_with("с") ? 0 : -6;
}

bool continues_word(std::string_view rest) {
  if (rest.empty()) return false;
  const int code = first_character(rest).code;
  if (code < 0x80) return code == '_' || (code > 0 && std::isalnum(code) != 0);
  return code >= 0xc0 && code < 0x2000;  // the alphabets; punctuation lies on either side
}

std::optional<Duration> next_duration(std::string_view text, std::size_t from) {
  static const Regex candidate(
      R"(\d+(?:\.\d+)?(?:e-\d+)? ?(?:(?:milli|micro|nano)?seconds?|m?secs?|[muµμn]?s))"
      R"(|\d+(?:[.,]\d+)?(?:e-\d+)? ?(?:секунд[аыу]?|сек|(?:мк|м|н)?с))");
  while (const auto match = candidate.find(text, from)) {
    const auto start = static_cast<std::size_t>(match->data() - text.data());
    from = start + match->size();
    const auto before = static_cast<unsigned char>(start > 0 ? text[start - 1] : ' ');
    const bool after_dot = before == '.' && (start < 2 || text[start - 2] != '.');
    if (after_dot || before == '_' || std::isalnum(before) != 0 || continues_word(text.substr(from)))
      continue;
    const std::string_view number = match->substr(0, match->find_last_of("0123456789") + 1);
    return Duration{start, start + number.size(), number, exponent_of(trim(match->substr(number.size())))};
  }
  return std::nullopt;
}

double seconds_of(const Duration& duration) {
  const double value = parse_number<double>(replace_all(duration.number, ",", ".")).value_or(HUGE_VAL);
  return value * std::pow(10.0, duration.unit_exponent);
}

// 0 for a whole number; 6 for 9.5e-05.
long decimals_of(std::string_view number) {
  const std::string_view mantissa = number.substr(0, number.find('e'));
  const std::size_t point = mantissa.find_first_of(".,");
  if (point == std::string_view::npos) return 0;
  const auto written = static_cast<long>(mantissa.size() - point - 1);
  if (mantissa.size() == number.size()) return written;
  return written + parse_number<int>(number.substr(mantissa.size() + 2)).value_or(0);
}

bool ends_with_measuring_word(std::string_view text) {
  static const Regex word(
      R"((?i)(?:^|[^a-zа-яё0-9_])(?:took|taken|elapsed|spent|lasted|measured|latency|ran for)"
      R"(|(?:finished|completed|done|ran|passed|failed|executed|loaded|processed|tests?) in)"
      R"(|(?:execution|wall|cpu|elapsed|total)[ _]time)"
      R"(|занял[аои]?|прошло|[зп][ао]трачено|время (?:выполнения|работы))"
      R"(|(?:выполнен|заверш[её]н|готов)[аоы]? за)(?: about)?[ \t]*[:=]?[ \t]*~?$)");
  constexpr std::size_t reach = 120;
  return word.found_in(text.substr(character_start(text, text.size() - std::min(text.size(), reach))));
}

bool is_measurement(std::string_view line, const Duration& duration) {
  const long decimals = decimals_of(duration.number);
  const bool finer_than_10_ms = decimals > 0 && decimals - duration.unit_exponent > 2;
  return decimals >= 5 || (finer_than_10_ms && ends_with_measuring_word(line.substr(0, duration.start)));
}

void mask_numbers(std::string& line, bool measurements_only) {
  std::string result;
  std::size_t copied = 0;
  for (auto found = next_duration(line, 0); found; found = next_duration(line, found->end)) {
    if (measurements_only && !is_measurement(line, *found)) continue;
    result.append(line, copied, found->start - copied).append("<N>");
    copied = found->end;
  }
  if (copied > 0) line = std::move(result.append(line, copied));
}

// The least and the most by which one text's durations exceed those of another.
struct Lateness {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
};

constexpr double most_lateness = 0.1 + 1e-9;

// False if the lines differ in more than durations.
bool add_lateness(std::string_view expected, std::string_view actual, Lateness& lateness) {
  std::size_t expected_at = 0;
  std::size_t actual_at = 0;
  while (true) {
    const auto wanted = next_duration(expected, expected_at);
    const auto got = next_duration(actual, actual_at);
    if (!wanted || !got) return expected.substr(expected_at) == actual.substr(actual_at);
    if (expected.substr(expected_at, wanted->start - expected_at) !=
        actual.substr(actual_at, got->start - actual_at)) {
      return false;
    }
    if (wanted->number != got->number) {
      const double excess = seconds_of(*got) - seconds_of(*wanted);
      lateness = {std::min(lateness.least, excess), std::max(lateness.most, excess)};
    }
    expected_at = wanted->end;
    actual_at = got->end;
  }
}

// Nothing if the texts differ in more than durations.
std::optional<Lateness> lateness_of(std::string_view expected, std::string_view actual) {
  Lateness lateness;
  while (!expected.empty() && !actual.empty()) {
    const std::string_view wanted = take_until(expected, '\n');
    const std::string_view got = take_until(actual, '\n');
    if (wanted != got && !add_lateness(wanted, got, lateness)) return std::nullopt;
  }
  if (!expected.empty() || !actual.empty()) return std::nullopt;
  return lateness;
}

}  // namespace

bool has_durations(std::string_view text) {
  return next_duration(text, 0).has_value();
}

void mask_measurements(std::string& line) {
  if (contains(line, "when=")) {
    static const Regex deadline(R"(\bwhen=(\d+\.\d{3,})\b)");
    deadline.replace_groups(line, "<N>");
  }
  mask_numbers(line, true);
}

void mask_durations(std::string& line) {
  mask_numbers(line, false);
}

Difference classify_difference(std::string_view expected, std::string_view actual) {
  if (expected == actual) return Difference::none;
  const auto lateness = lateness_of(expected, actual);
  if (!lateness) return Difference::text;
  return lateness->least > 0 && lateness->most <= most_lateness ? Difference::late : Difference::durations;
}

bool reads_later_somewhere(std::string_view other, std::string_view actual) {
  const auto lateness = lateness_of(other, actual);
  return lateness && lateness->least >= -most_lateness && lateness->most > 0 &&
         lateness->most <= most_lateness;
}

}  // namespace labrun

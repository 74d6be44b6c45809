#include "normal/durations.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

struct Duration {
  std::size_t start;  // of the number
  std::size_t end;
  std::string_view number;
  int unit_exponent;  // -3 for milliseconds
};

struct Unit {
  std::string_view name;
  int exponent;
};

// Both micro signs are here: U+00B5 and the Greek letter.
constexpr auto units = std::to_array<Unit>({
    {"s", 0},
    {"sec", 0},
    {"secs", 0},
    {"second", 0},
    {"seconds", 0},
    {"ms", -3},
    {"msec", -3},
    {"msecs", -3},
    {"millisecond", -3},
    {"milliseconds", -3},
    {"us", -6},
    {"µs", -6},
    {"μs", -6},
    {"microsecond", -6},
    {"microseconds", -6},
    {"ns", -9},
    {"nanosecond", -9},
    {"nanoseconds", -9},
    {"с", 0},
    {"сек", 0},
    {"секунд", 0},
    {"секунда", 0},
    {"секунды", 0},
    {"секунду", 0},
    {"мс", -3},
    {"мкс", -6},
    {"нс", -9},
});

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_word_character(int code) {
  if (code < 0x80) return code == '_' || (code > 0 && std::isalnum(code) != 0);
  return code == 0xb5 || (code >= 0xc0 && code < 0x2000);  // the alphabets; punctuation lies on either side
}

const Unit* unit_at(std::string_view rest) {
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  const auto starts_alike = [&](const Unit& unit) { return unit.name[0] == rest[0]; };
  if (rest.empty() || std::ranges::none_of(units, starts_alike)) return nullptr;
  std::size_t size = 0;
  for (Character next{};
       size < rest.size() && is_word_character((next = first_character(rest.substr(size))).code);) {
    size += next.size;
  }
  const auto* const unit = std::ranges::find(units, rest.substr(0, size), &Unit::name);
  return unit != units.end() ? unit : nullptr;
}

// By hand, because this sees every line that holds a decimal, and a regex takes several times as long.
std::optional<Duration> next_duration(std::string_view text, std::size_t from) {
  // Where the digits end that follow `mark` at `at`; `at` if there are none.
  const auto past = [&](std::size_t at, std::string_view mark) {
    if (!text.substr(at).starts_with(mark)) return at;
    const auto* const digits = text.begin() + at + mark.size();
    const auto* const end = std::find_if_not(digits, text.end(), is_digit);
    return end == digits ? at : static_cast<std::size_t>(end - text.begin());
  };
  for (std::size_t start = from; start < text.size(); ++start) {
    if (!is_digit(text[start])) continue;
    const std::size_t whole = past(start, "");
    const auto before = static_cast<unsigned char>(start > 0 ? text[start - 1] : ' ');
    const bool after_dot = before == '.' && (start < 2 || text[start - 2] != '.');
    if (!after_dot && before != '_' && std::isalnum(before) == 0) {
      for (const std::string_view point : {".", ","}) {
        const std::size_t end = past(past(whole, point), "e-");
        const Unit* const unit = unit_at(text.substr(end));
        // A comma is a decimal point only in Russian, whose units are the ones that begin above U+0400.
        if (unit != nullptr && (point == "." || first_character(unit->name).code > 0x400)) {
          return Duration{start, end, text.substr(start, end - start), unit->exponent};
        }
        if (!text.substr(whole).starts_with(',')) break;
      }
    }
    start = whole;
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

#include "normal/durations.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <utility>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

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

}  // namespace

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

namespace {

double value_of(std::string_view number) {
  return parse_number<double>(replace_all(number, ",", ".")).value_or(HUGE_VAL);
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

std::string_view last_bytes(std::string_view text, std::size_t count) {
  return text.substr(character_start(text, text.size() - std::min(text.size(), count)));
}

bool ends_with_measuring_word(std::string_view text) {
  static const Regex word(
      R"((?i)(?:^|[^a-zа-яё0-9_])(?:took|taken|elapsed|spent|lasted|measured|latency|ran for)"
      R"(|(?:finished|completed|done|ran|passed|failed|executed|loaded|processed|tests?) in)"
      R"(|(?:execution|wall|cpu|elapsed|total)[ _]time)"
      R"(|занял[аои]?|прошло|[зп][ао]трачено|время (?:выполнения|работы))"
      R"(|(?:выполнен|заверш[её]н|готов)[аоы]? за)(?: about)?[ \t]*[:=]?[ \t]*~?$)");
  return word.found_in(last_bytes(text, 120));
}

bool speaks_of_a_request(std::string_view text) {
  static const Regex word(
      R"((?i)(?:retr(?:y|ies|ying)|delay|time-?out|limit|back-?off|interval|every|deadline|period)"
      R"(|budget|sleeping|waiting|\bwill\b|\bnext\b|schedul|задержк|тайм-?аут|интервал)[^,;<]*$)");
  return word.found_in(last_bytes(text, 40));
}

// Whether a fraction with a denominator up to `most` gives the value, but for the noise of floating point.
bool is_simple_fraction(double value, double most) {
  double previous = 0;
  double denominator = 1;
  for (double rest = value; denominator <= most;) {
    if (std::abs(std::round(value * denominator) / denominator - value) <= value * 2e-15) return value > 0;
    rest = 1 / (rest - std::floor(rest));  // the next term of its continued fraction
    previous = std::exchange(denominator, std::floor(rest) * denominator + previous);
  }
  return false;
}

bool is_taken(std::string_view line, const Duration& duration, Taking taking) {
  const long decimals = decimals_of(duration.number);
  const std::string_view before = line.substr(0, duration.start);
  const bool finer_than_10_ms = decimals > 0 && decimals - duration.unit_exponent > 2;
  const bool said_to_be_measured = finer_than_10_ms && ends_with_measuring_word(before);
  if (taking != Taking::measurements) return taking == Taking::all || said_to_be_measured || decimals >= 5;
  if (said_to_be_measured) return decimals < 12 || !is_simple_fraction(value_of(duration.number), 100);
  if (decimals < 5) return false;
  // The bound grows with the digits, so that a true measurement meets such a fraction only by rare chance.
  const double most = std::min(2000.0, std::pow(10.0, decimals - 3) / 2);
  return !is_simple_fraction(value_of(duration.number), most) && !speaks_of_a_request(before);
}

}  // namespace

double Duration::seconds() const {
  return value_of(number) * std::pow(10.0, unit_exponent);
}

double Duration::step() const {
  return std::pow(10.0, unit_exponent - decimals_of(number));
}

void mask_durations(std::string& line, Taking taking) {
  if (taking != Taking::all && contains(line, "when=")) {
    static const Regex deadline(R"(\bwhen=(\d+\.\d{3,})\b)");
    deadline.replace_groups(line, "<N>");
  }
  std::string result;
  std::size_t copied = 0;
  for (auto found = next_duration(line, 0); found; found = next_duration(line, found->end)) {
    if (!is_taken(line, *found, taking)) continue;
    result.append(line, copied, found->start - copied).append("<N>");
    copied = found->end;
  }
  if (copied > 0) line = std::move(result.append(line, copied));
}

}  // namespace labrun

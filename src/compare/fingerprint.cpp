#include "compare/fingerprint.hpp"

#include <algorithm>
#include <functional>

#include "base/regex.hpp"
#include "normal/durations.hpp"

namespace labrun {

Fingerprint fingerprint_of(std::string_view text) {
  constexpr std::size_t most_durations = 10'000;  // any further ones count as text
  static const Regex time(R"(\d:\d\d:\d\d|\b[12]\d{9}\b)");
  const std::hash<std::string_view> hash;
  Fingerprint print{.digest = hash(text), .shows_time = time.found_in(text)};
  std::size_t done = 0;
  for (std::optional<Duration> found;
       print.durations.size() < most_durations && (found = next_duration(text, done));) {
    print.shape = print.shape * 31 + hash(text.substr(done, found->start - done));
    print.durations.push_back({found->seconds(), found->step()});
    done = found->end;
  }
  print.shape = done == 0 ? print.digest : print.shape * 31 + hash(text.substr(done));
  return print;
}

std::optional<Lateness> lateness_of(const Fingerprint& reference, const Fingerprint& actual) {
  if (reference.shape != actual.shape || reference.durations.size() != actual.durations.size())
    return std::nullopt;
  Lateness lateness;
  for (std::size_t i = 0; i < actual.durations.size(); ++i) {
    const auto [seconds, step] = actual.durations[i];
    const double excess = seconds - reference.durations[i].seconds;
    lateness.some_are_early |= excess < 0;
    if (excess <= 0) continue;
    lateness.delay =
        std::max({lateness.delay, excess - step / 2, excess / 2});  // it may have been rounded up
    lateness.longest = std::max(lateness.longest, seconds - step);
  }
  return lateness.delay > 0 ? std::optional(lateness) : std::nullopt;
}

}  // namespace labrun

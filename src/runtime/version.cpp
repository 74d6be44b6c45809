#include "runtime/version.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "base/strings.hpp"

namespace labrun {

std::optional<Version> Version::parse(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() < 2 || parts.size() > 3 || text.ends_with('.')) return std::nullopt;
  std::vector<int> numbers;
  for (const auto part : parts) {
    const auto number = parse_number<std::uint8_t>(part);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return Version{numbers[0], numbers[1], parts.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
}

std::string Version::text() const {
  return patch ? fmt::format("{}.{}.{}", major, minor, *patch) : fmt::format("{}.{}", major, minor);
}

}  // namespace labrun

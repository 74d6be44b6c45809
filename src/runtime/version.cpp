#include "runtime/version.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.hpp"

namespace labrun {

std::optional<Version> Version::parse(std::string_view text) {
  if (text.empty() || text.ends_with('.')) return std::nullopt;
  Version version;
  for (const auto part : split(text, '.')) {
    const auto number = parse_number<int>(part);
    if (!number || part.starts_with('-')) return std::nullopt;
    version.parts.push_back(*number);
  }
  return version;
}

std::optional<Version> Version::of_release(std::string_view text) {
  text = text.substr(0, text.find_first_not_of("0123456789."));
  if (text.ends_with('.')) text.remove_suffix(1);
  auto version = parse(text);
  while (version && !version->is_full()) version->parts.push_back(0);
  return version;
}

std::string Version::text() const {
  return fmt::format("{}", fmt::join(parts, "."));
}

Version Version::start(std::size_t count) const {
  return {{parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(std::min(count, parts.size()))}};
}

}  // namespace labrun

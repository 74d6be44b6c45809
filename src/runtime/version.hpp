#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace labrun {

// A release such as 3.13.7, or a whole minor such as 3.13, which sorts before its releases.
struct Version {
  int major = 0;
  int minor = 0;
  std::optional<int> patch;

  static std::optional<Version> parse(std::string_view text);
  std::string text() const;
  Version without_patch() const { return {major, minor, std::nullopt}; }

  auto operator<=>(const Version&) const = default;
};

}  // namespace labrun

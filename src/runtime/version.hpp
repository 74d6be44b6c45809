#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// A release such as 3.13.7, or the start of one, such as 3.13 or 22, which sorts before its releases.
struct Version {
  std::vector<int> parts;

  // Nothing unless the whole text is numbers with dots between them.
  static std::optional<Version> parse(std::string_view text);

  // The release that a text starts with: 3.15.0 for "3.15.0rc1", and 1.81.0 for "1.81".
  static std::optional<Version> of_release(std::string_view text);

  std::string text() const;
  bool is_full() const { return parts.size() >= 3; }

  // At most its first `count` parts.
  Version start(std::size_t count) const;
  bool covers(const Version& release) const { return release.start(parts.size()) == *this; }

  auto operator<=>(const Version&) const = default;
};

}  // namespace labrun

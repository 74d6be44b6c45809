#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "normal/masks.hpp"

namespace labrun {

// Tells in one pass over a line which of up to 16 hints it holds. This is the shift-or algorithm, with a
// 16-bit lane for each of a hint's three bytes and a clear bit for "matches so far". It costs about a tenth
// of an RE2::Set.
class Sieve {
 public:
  explicit Sieve(std::span<const Hint> hints) {
    rejects_.fill(all_lanes);
    for (std::size_t bit = 0; bit < hints.size(); ++bit) {
      for (std::size_t lane = 0; lane < 3; ++lane) {
        const std::uint64_t accept = ~(std::uint64_t{1} << (lane * 16 + bit));
        for (const unsigned char byte : hints[bit][lane]) rejects_[byte] &= accept;
        if (!hints[bit][lane].empty()) continue;
        for (auto& entry : rejects_) entry &= accept;
      }
    }
    // As if line ends came first: they satisfy "any byte", so even an empty line holds the empty hint.
    for (int i = 0; i < 3; ++i) start_ = (start_ << 16) | rejects_['\n'];
  }

  // Bit i is set if the line holds hints[i].
  std::uint16_t hints_in(std::string_view line) const {
    std::uint64_t state = start_;
    std::uint64_t never_matched = state;
    for (const unsigned char byte : line) {
      state = (state << 16) | rejects_[byte];
      never_matched &= state;
    }
    return static_cast<std::uint16_t>(~(never_matched >> 32));
  }

 private:
  static constexpr std::uint64_t all_lanes = (std::uint64_t{1} << 48) - 1;

  std::array<std::uint64_t, 256> rejects_{};
  std::uint64_t start_ = all_lanes;
};

}  // namespace labrun

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "normal/masks.hpp"

namespace labrun {

// Tells in one pass over a line which hints it may hold. This is the shift-or algorithm, with a lane of bits
// for each of a hint's three bytes and a clear bit for "matches so far". It costs about a tenth of an
// RE2::Set. Hints may share a bit, which then is set for more lines than need it, and never for fewer.
class Sieve {
 public:
  static constexpr std::size_t width = 21;

  Sieve() { rejects_.fill(all_lanes); }

  void add(std::size_t bit, const Hint& hint) {
    for (std::size_t lane = 0; lane < 3; ++lane) {
      const std::uint64_t accept = ~(std::uint64_t{1} << (lane * width + bit));
      for (const unsigned char byte : hint[lane]) rejects_[byte] &= accept;
      if (!hint[lane].empty()) continue;
      for (auto& entry : rejects_) entry &= accept;
    }
    // As if line ends came first: they satisfy "any byte", so even an empty line holds the empty hint.
    start_ = all_lanes;
    for (int i = 0; i < 3; ++i) start_ = (start_ << width) | rejects_['\n'];
  }

  std::uint32_t bits_for(std::string_view line) const {
    std::uint64_t state = start_;
    std::uint64_t never_matched = state;
    for (const unsigned char byte : line) {
      state = (state << width) | rejects_[byte];
      never_matched &= state;
    }
    return static_cast<std::uint32_t>((~never_matched & all_lanes) >> (2 * width));
  }

 private:
  static constexpr std::uint64_t all_lanes = (std::uint64_t{1} << (3 * width)) - 1;

  std::array<std::uint64_t, 256> rejects_{};
  std::uint64_t start_ = all_lanes;
};

}  // namespace labrun

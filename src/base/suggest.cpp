#include "base/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "base/strings.hpp"

namespace labrun {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[i]));
      diagonal = std::exchange(row[i + 1], std::min({row[i] + 1, row[i + 1] + 1, diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t longest_compared = 200;
  typed = typed.substr(0, longest_compared);
  const std::string* best = nullptr;
  std::size_t best_distance = std::max<std::size_t>(2, typed.size() / 3) + 1;
  for (const auto& name : names) {
    std::size_t distance = edit_distance(typed, std::string_view(name).substr(0, longest_compared));
    if (typed.size() > 2 && contains(name, typed)) distance = std::min<std::size_t>(distance, 2);
    if (distance < best_distance) {
      best = &name;
      best_distance = distance;
    }
  }
  return best != nullptr ? fmt::format("; did you mean \"{}\"?", *best) : "";
}

std::string suggest_or_list(std::string_view typed, const std::vector<std::string>& names) {
  std::string suggestion = did_you_mean(typed, names);
  return suggestion.empty() && !names.empty() ? "; the choices are " + join(names) : suggestion;
}

}  // namespace labrun

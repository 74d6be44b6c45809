#include "normal/sets.hpp"

#include <algorithm>
#include <vector>

#include "base/strings.hpp"

namespace labrun {
namespace {

std::optional<std::size_t> scan(std::string_view line, std::size_t open, std::vector<std::string>* members) {
  std::size_t depth = 0;
  std::size_t start = open + 1;
  char quote = 0;
  for (std::size_t at = open; at < line.size(); ++at) {
    const std::string_view c = line.substr(at, 1);
    if (quote != 0) {
      if (c == "\\") ++at;
      if (c[0] == quote) quote = 0;
    } else if (contains("'\"", c)) {
      quote = c[0];
    } else if (contains("([{", c)) {
      ++depth;
    } else if (contains(")]}", c) && depth > 1) {
      --depth;
    } else if (contains(")]}", c) || (depth == 1 && line.substr(at, 2) == ", ")) {
      if (members != nullptr) members->emplace_back(line.substr(start, at - start));
      if (c != ",") return at;
      start = at + 2;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> closing_bracket(std::string_view line, std::size_t open) {
  return scan(line, open, nullptr);
}

std::vector<std::string> members_of(std::string_view line, std::size_t open) {
  std::vector<std::string> members;
  scan(line, open, &members);
  return members;
}

std::optional<std::size_t> sort_members(std::string& line, std::size_t open) {
  std::vector<std::string> members;
  const auto close = scan(line, open, &members);
  if (!close) return close;
  // The padding of `{ a, b }` belongs to the brackets and not to the members beside them.
  const bool padded = members.size() > 1 && members.front().starts_with(' ') && members.back().ends_with(' ');
  if (padded) {
    members.front().erase(0, 1);
    members.back().pop_back();
  }
  std::ranges::sort(members);
  const std::string sorted = join(members);
  line.replace(open + (padded ? 2 : 1), sorted.size(), sorted);
  return close;
}

}  // namespace labrun

#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace labrun {

// Parts the numbers below `count` into groups that have equal keys. The groups are in the order of their
// first members.
template <typename KeyOf>
std::vector<std::vector<std::size_t>> equal_groups(std::size_t count, KeyOf key_of) {
  std::map<std::decay_t<decltype(key_of(count))>, std::size_t> places;
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [place, is_new] = places.try_emplace(key_of(i), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(i);
  }
  return groups;
}

template <typename Item>
std::vector<Item> members_of(const std::vector<std::size_t>& group, const std::vector<Item>& items) {
  std::vector<Item> members;
  members.reserve(group.size());
  for (const std::size_t i : group) members.push_back(items[i]);
  return members;
}

// "A" to "Z", and then "27".
inline std::string group_letter(std::size_t group) {
  return group < 26 ? std::string(1, static_cast<char>('A' + group)) : std::to_string(group + 1);
}

}  // namespace labrun

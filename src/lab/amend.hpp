// Adds settings to the text of a lab.json, and changes no byte that was there.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace labrun {

// One setting of one entry under "probes".
struct Amendment {
  enum class Shape { value, list, object };

  std::string entry;
  std::string setting;
  Shape shape;
  std::vector<std::string> items;  // as JSON: the value, the list's new items, or the object's new members
  std::vector<std::string> inherited;  // a list's items from earlier entries, which its own would replace

  // As a member of an entry: `"exit": 1`.
  std::string text() const;

  bool operator==(const Amendment&) const = default;
};

// Comments, layout, line ends and a BOM stay. Throws if the entry has that value already: the user chose it.
std::string amend(const std::optional<std::string>& settings, const Amendment& amendment);

}  // namespace labrun

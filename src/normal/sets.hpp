// The `sets` setting: the members between a pair of brackets, put in order.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// Where the bracket closes that opens at `open`. Brackets in quotation marks do not count.
std::optional<std::size_t> closing_bracket(std::string_view line, std::size_t open);

// What ", " parts between that bracket and its partner.
std::vector<std::string> members_of(std::string_view line, std::size_t open);

// Sorts the members of the bracket that opens at `open`. Returns where it closes.
std::optional<std::size_t> sort_members(std::string& line, std::size_t open);

}  // namespace labrun

// The content of a region in reStructuredText, read and written.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "article/format.hpp"

namespace labrun {

// The column at which this text ends, with a tab stop at every eighth.
std::size_t column_after(std::string_view text);
std::size_t indentation_of(std::string_view line);

// For the members of Format.
std::optional<Listing> take_rst_listing(std::string_view& rest);
Content read_rst(std::string_view region, const Surroundings& around);
std::string write_rst(const Content& content, const Surroundings& around);

}  // namespace labrun

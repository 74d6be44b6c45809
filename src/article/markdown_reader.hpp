#pragma once

#include <string_view>

#include "article/format.hpp"

namespace labrun {

// What a region of Markdown or MDX shows. The `active` characters are markup unless escaped or in code.
Content read_markdown(std::string_view region, const Surroundings& around, std::string_view active);

}  // namespace labrun

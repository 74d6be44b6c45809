#pragma once

#include <string>
#include <string_view>

#include "site/addresses.hpp"

namespace labrun {

// The HTML that an author wrote into a record, made inert. A tag from a short list is written afresh, with
// the attributes from another. Comments are left out, and everything else becomes text.
std::string allowed_html(std::string_view html, Addresses& addresses);

}  // namespace labrun

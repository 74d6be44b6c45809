// The part of a text that a quote asks for. Each function throws if that is absent, ambiguous or empty.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "article/quote.hpp"

namespace labrun {

std::string excerpt_of(std::string_view output, const Quote& quote);
std::string_view value_in(std::string_view output, const Quote& quote);

// "248", or "248-260".
std::string cited_lines(std::string_view source, const Quote& quote);

// The titles of the sections that `section=` names.
std::vector<std::string_view> section_titles(std::string_view output, std::string_view wanted);

// Those of these sections that the output has, without their numbers, which differ between probes.
std::string sections_titled(std::string_view output, const std::vector<std::string_view>& titles);

}  // namespace labrun

// Fenced code and its like, as Markdown and MDX have it.
#pragma once

#include <optional>
#include <string_view>

#include "article/format.hpp"

namespace labrun {

// The backticks or tildes, if these words open a fence.
std::string_view fence_opening(std::string_view words);
bool closes_fence(std::string_view words, std::string_view fence);

// Whether the line shows nothing: it is blank, or a comment or a switch for some tool.
bool is_unseen(std::string_view line);

// For Format::take_listing.
std::optional<Listing> take_fence(std::string_view& rest);

// From the first line of a fence: "python" for ```python, ```{.python} and ```{code-block} python.
std::string language_in(std::string_view opening);

// Whether a fence with this info string is a directive of MyST's whose body is Markdown, such as {note}.
bool holds_prose(std::string_view info);

// Whether the words begin an admonition or a tab of MkDocs, whose body is indented by four.
bool opens_container(std::string_view words);

// Whether the fence is a directive of MyST's, in which options may come before the code.
bool takes_options(std::string_view opening);

}  // namespace labrun

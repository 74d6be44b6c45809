#pragma once

#include <string>
#include <string_view>

namespace labrun {

// Markdown in which the admonitions and tabs of MkDocs and MyST have become block quotes, each under its
// title. GitHub's Markdown would take their text for code. Every line keeps its number.
std::string with_containers_as_quotes(std::string_view markdown);

}  // namespace labrun

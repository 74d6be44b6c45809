#pragma once

#include <string>
#include <string_view>

#include "compare/diff.hpp"
#include "report/style.hpp"

namespace labrun {

// Each hunk under a line that names `source` and the hunk's section. In changed lines the changed words
// stand out, and what would be invisible is drawn: · for a space, → for a tab, <U+00A0> for the like.
std::string render_diff(const Diff& diff, std::string_view source, const Style& style = {});

// Puts `prefix` before each line, and ends the last.
std::string indent(std::string_view text, std::string_view prefix);

}  // namespace labrun

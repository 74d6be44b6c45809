// The content of a <pre>.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "site/anchors.hpp"

namespace labrun {

// Output (`text`) with its headings, log lines and placeholders marked; a `diff`; or a script, with its
// comments, strings, numbers and keywords marked if the language is known.
std::string highlight(std::string_view text, std::string_view language);

// Highlighted, and with the ids L1, L2 and so on.
std::string script_html(std::string_view script, std::string_view language);

// Highlighted, and with an id for each heading. There must be as many sections as headings.
std::string output_html(std::string_view output, std::span<const Anchor> sections);

// One line, with its placeholders marked.
std::string mark_placeholders(std::string_view line);

}  // namespace labrun

// Pieces of HTML in which any text stays text.
#pragma once

#include <string>
#include <string_view>

namespace labrun {

std::string html_text(std::string_view text);

// The address of one file of the site, as seen from another. Both are relative to the site's folder.
std::string link_between(std::string_view from_page, std::string_view to_file);

// For a <pre>: output with its headings, log lines and placeholders marked; a diff; or a script, with its
// comments, strings, numbers and keywords marked if the language is known.
std::string highlight(std::string_view text, std::string_view language);

// Prose in which backticks mark code.
std::string inline_code(std::string_view text);

// One line, with its placeholders marked.
std::string mark_placeholders(std::string_view line);

}  // namespace labrun

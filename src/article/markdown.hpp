// Ways to put any text into GitHub's Markdown so that it stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// For running text and table cells. The text must be one line.
std::string markdown_text(std::string_view text);

// With a fence longer than any run of backticks in the text.
std::string markdown_block(std::string_view text, std::string_view language = "text");

// The first row is the header. The cells are Markdown already.
std::string markdown_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace labrun

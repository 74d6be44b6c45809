// Ways to put any text into Markdown or MDX so that every renderer shows it as it is.
#pragma once

#include <string>
#include <string_view>

#include "article/format.hpp"

namespace labrun {

// For running text and headings.
std::string markdown_text(std::string_view text);

// With a fence longer than any run of backticks in the text.
std::string markdown_block(std::string_view text, std::string_view language = "text");

// For GitHub or a terminal, with no guard against templates and formatters.
std::string markdown_of(const Content& content);

// For Format::write.
std::string write_markdown(const Content& content, const Surroundings& around, const Format& format);

}  // namespace labrun

// Pieces of HTML in which any text stays text.
#pragma once

#include <string>
#include <string_view>

#include "base/regex.hpp"

namespace labrun {

std::string html_text(std::string_view text);
std::string html_link(std::string_view address, std::string_view text);

// The address of one file of the site, as seen from another. Both are relative to the site's folder.
std::string link_between(std::string_view from_page, std::string_view to_file);

// Prose in which backticks mark code.
std::string inline_code(std::string_view text);

// Text for a narrow column: a long name may be broken after `_`, `/` or `.`.
std::string breakable(std::string_view text);

// Opens the <div> in which a table scrolls, by keyboard too.
std::string scroll_box(std::string_view label);

// Puts each match through one function, and what lies between them through another.
template <typename Between, typename Match>
std::string map_matches(std::string_view text, const Regex& pattern, Between between, Match match) {
  std::string result;
  std::size_t done = 0;
  while (const auto found = pattern.find(text, done)) {
    const auto start = static_cast<std::size_t>(found->data() - text.data());
    result += between(text.substr(done, start - done));
    result += match(*found);
    done = start + found->size();
  }
  return result + between(text.substr(done));
}

}  // namespace labrun

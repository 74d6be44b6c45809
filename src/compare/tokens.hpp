// Lines as fixed text around tokens that could be noise, and rules that replace such tokens.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "normal/normaliser.hpp"

namespace labrun {

// It points into the text that it was read from.
struct TokenLine {
  explicit TokenLine(std::string_view line);

  std::size_t start_of(std::size_t token) const;
  std::size_t spaces_before(std::size_t token) const;
  std::size_t spaces_after(std::size_t token) const;
  std::string pattern_for_any_tokens() const;

  std::string_view text;
  std::string skeleton;                  // the text without its tokens and the spaces that pad them
  std::vector<std::string_view> tokens;  // numbers, hex, UUIDs, dates and temporary names
};

inline constexpr std::string_view any_token = R"([\w.:+-]+)";

// Whether placeholders and punctuation are all that is left of a line, whose token may have been the claim.
bool is_all_hidden(std::string_view line);

// A place in a line that a rule takes with a pattern. With no placeholder, the rule keeps what it finds
// there.
struct Hole {
  std::size_t start;
  std::size_t size;
  std::string pattern;
  std::string placeholder;
};

// For a token of `line` that had these values. Nothing unless they are all of one class.
std::optional<Hole> hole_for(const TokenLine& line, std::size_t token,
                             const std::vector<std::string_view>& values);

// A pattern for any date or time that is spelt as this one is.
std::string pattern_like_date(std::string_view date);

// Rules that match the line's fixed text and its holes, which must be in order. `replace` sees a line before
// the masks do, so there is one rule for each stretch between placeholders.
std::vector<Replacement> anchored_rules(std::string_view line, const std::vector<Hole>& holes);

// What further rules make of a normal form.
std::string remask(std::string_view text, const Rules& rules);

// Cut to a length that can be shown.
std::string shortened(std::string_view line);

}  // namespace labrun

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

struct DiffLine {
  enum class Kind : char { same = ' ', removed = '-', added = '+', omission = '~' };
  Kind kind;
  std::string text;  // printable; for an omission, what was left out
};

struct Hunk {
  std::string section;  // the heading above its first change, if any
  std::size_t line;     // of its first change, in the old text
  std::vector<DiffLine> lines;
};

using Diff = std::vector<Hunk>;

// A diff for people to read. Its size, and the time to make it, are bounded: what does not fit is replaced
// by omissions. It is empty only for equal texts.
Diff diff_texts(std::string_view before, std::string_view after);

// As much of the end of a text as is worth showing.
std::string last_lines(std::string_view text);

}  // namespace labrun

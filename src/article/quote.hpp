// What an opening marker asks for. docs/records.md describes each kind and option.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

enum class MatrixRows { all, diverging, identical };

// A string is empty, and `nth` is 0, where the marker leaves it out.
struct Quote {
  enum class Kind { output, value, source, matrix, runtimes, index, cite };

  Kind kind = Kind::output;
  std::vector<std::string> operands;
  std::vector<std::string> runtimes;
  std::string sections;
  std::string from;
  std::string to;
  std::vector<std::string> greps;
  std::size_t nth = 0;
  bool headings = true;
  MatrixRows rows = MatrixRows::all;
  bool others = true;  // the diff of the lines that are not rows

  bool is_inline() const { return kind == Kind::value || kind == Kind::cite; }
};

std::vector<std::string> quote_kinds();

// From the words between `labrun` and `-->`. Throws at the first fault, naming it.
Quote parse_quote(std::string_view words);

}  // namespace labrun

// What an opening marker asks for. docs/records.md describes each kind and option.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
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
  bool command = false;
  bool sample = false;
  bool others = true;  // the diff of the lines that are not rows

  bool is_inline() const { return kind == Kind::value || kind == Kind::cite; }
};

// What a snippet's marker says. A string is empty where the marker leaves it out.
struct SnippetMarker {
  std::string name;
  std::string after;
  std::string template_file;
};

// The words that may follow `labrun`.
const std::vector<std::string>& marker_kinds();

// From the words between `labrun` and the end of the comment. Throws at the first fault, naming it.
std::variant<Quote, SnippetMarker> parse_marker(std::string_view words);

}  // namespace labrun

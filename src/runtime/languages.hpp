// The languages that a code block of an article can name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

struct Language {
  std::vector<std::string_view> names;  // as a fence has them, the usual one first
  std::string_view suffix;

  // A statement that prints the line TEXT at once, whatever the code before it has defined or imported.
  std::string_view print;
  bool prints_only_in_function = false;

  std::string_view first_line;  // makes a file run as this dialect

  // Code that matches the pattern runs only from a file with this suffix.
  std::string_view module_pattern;
  std::string_view module_suffix;
};

// Null if the table has none.
const Language* language_named(std::string_view name);

// As a fence would name it: "python" for "a/b.py". It is "text" if the file's suffix is no word.
std::string language_of_file(std::string_view file);

}  // namespace labrun

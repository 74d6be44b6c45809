// The whole program that a snippet stands for.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "article/article.hpp"

namespace labrun {

// A file that `in=` names.
struct Template {
  std::string name;
  std::string text;  // with LF line ends
};

// A statement that prints a line, to part a snippet's output from that of the code before it.
struct Divider {
  std::string statement;
  bool only_in_template = false;  // in this language, no statement stands outside a function
};

struct Program {
  std::string text;
  std::vector<std::string> places;  // "records/a.md:14", for each line
  bool has_divider = false;
};

// `chain` ends with the snippet, and each comes after the one before it. Neighbours that name one template
// share it. Throws unless a template has exactly one line `{snippet}`.
Program program_of(const Article& article, const std::vector<const Snippet*>& chain, const Divider& divider,
                   const std::function<const Template&(const std::string& file)>& template_named);

}  // namespace labrun

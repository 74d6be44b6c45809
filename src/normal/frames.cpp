#include "normal/frames.hpp"

#include <algorithm>
#include <utility>

#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {

bool is_frame(std::string_view line) {
  static const Regex frame(R"(^[ |]*  (?:File ".*", line \d+|at .*(?::\d+:\d+|<anonymous>)\)?$))");
  return frame.found_in(line);
}

// A stack that was only printed has no end mark, so a line must show itself to be part of a statement.
bool FrameFolder::is_source(std::string_view text) {
  static const Regex decoration(R"(^ *(?:[~^][ ~^]*|\.\.\.<\d+ lines>\.\.\.)$)");
  if (!text.starts_with("  ")) return false;
  if (has_header_ || decoration.found_in(text)) return true;
  if (!std::exchange(source_is_due_, false) && open_brackets_ <= 0) return false;
  for (const char c : text)
    open_brackets_ += contains("([{", {&c, 1}) ? 1 : (contains(")]}", {&c, 1}) ? -1 : 0);
  return true;
}

bool FrameFolder::fold(std::string& line) {
  static const Regex further(
      R"(^(?:at \S.*(?:[\d)>]|\{)$|\[Previous line repeated \d+ more|\.\.\. (?:\d+ lines matching|collapsed \d+)))");
  const bool inside = !indent.empty() && line.starts_with(indent);
  if (is_frame(line)) {
    source_is_due_ = contains(line, "File \"") && !contains(line, "File \"<string>") &&
                     !contains(line, "File \"<frozen") && !contains(line, "File \"<stdin>");
    open_brackets_ = 0;
    if (inside) return true;
    indent = line.substr(0, line.find_first_not_of(" |"));
    line = indent + "<frames>";
    return false;
  }
  if (inside) {
    const std::string_view text = std::string_view(line).substr(indent.size());
    if (further.found_in(text) || is_source(text)) return true;
  }
  indent.clear();
  has_header_ = line.ends_with("Traceback (most recent call last):");
  return false;
}

}  // namespace labrun

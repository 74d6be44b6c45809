#include "site/containers.hpp"

#include <fmt/format.h>

#include <vector>

#include "article/fence.hpp"
#include "article/lines.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

struct Container {
  std::size_t indentation;  // of its first line
  std::string_view fence;   // which ends it; empty if it ends with its indentation
};

std::size_t indentation_of(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

bool opens_callout(std::string_view words) {
  static const Regex opening(
      R"(^(?:!!!|\?\?\?\+?|===[!+]*) ?["\w]|^(?:```+|~~~+) *\{(?:admonition|attention|caution|danger|dropdown)"
      R"(|error|hint|important|note|seealso|tab|tab-item|tab-set|tabs|tip|toggle|warning)\})");
  return opening.found_in(words);
}

// "Careful" from `!!! note "Careful"` and from `{note} Careful`, and else "note".
std::string title_of(std::string_view opening) {
  static const Regex around_title(R"re(^[^"]*"(.+)"\s*$|^\W*\{[^}]*\}\s+(\S.*)|^\W*([\w-]+).*)re");
  std::string title(opening);
  around_title.replace(title, R"(\1\2\3)");
  return title;
}

class Quoter {
 public:
  std::string quoted(std::string_view line) {
    std::string margin;
    for (std::size_t depth = 0; depth < open_.size(); ++depth) {
      const auto [indentation, fence] = open_[depth];
      const std::size_t body = indentation + (fence.empty() ? 4 : 0);
      const bool is_closed = !fence.empty() && closes_fence(trim(line), fence);
      if (is_closed || (fence.empty() && !trim(line).empty() && indentation_of(line) < body)) {
        open_.resize(depth);
        code_fence_ = {};
        if (is_closed) return margin;
        break;
      }
      line.remove_prefix(std::min(body, indentation_of(line)));
      margin.append(indentation, ' ').append("> ");
    }
    return margin + inner(line);
  }

 private:
  std::string inner(std::string_view line) {
    constexpr std::size_t deepest = 8;
    const std::string_view words = trim(line);
    if (!code_fence_.empty()) {
      if (closes_fence(words, code_fence_)) code_fence_ = {};
      return std::string(line);
    }
    const std::string_view fence = fence_opening(words);
    if (!opens_callout(words) || open_.size() == deepest) {
      code_fence_ = fence;
      return std::string(line);
    }
    open_.push_back({indentation_of(line), fence});
    return fmt::format("{}> ###### {}", line.substr(0, indentation_of(line)), title_of(words));
  }

  std::vector<Container> open_;
  std::string_view code_fence_;
};

}  // namespace

std::string with_containers_as_quotes(std::string_view markdown) {
  Quoter quoter;
  std::string result;
  while (!markdown.empty()) result.append(quoter.quoted(take_line(markdown))).push_back('\n');
  return result;
}

}  // namespace labrun

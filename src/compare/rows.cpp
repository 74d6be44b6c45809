#include "compare/rows.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace labrun {

std::optional<Heading> parse_heading(std::string_view line) {
  if (!line.starts_with("== ")) return std::nullopt;
  const std::string_view rest = trim(line.substr(3));
  const std::size_t digits = rest.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos || !rest.substr(digits).starts_with(". ")) {
    return Heading{"", rest};
  }
  return Heading{rest.substr(0, digits), trim(rest.substr(digits + 2))};
}

std::optional<Row> parse_row(std::string_view line) {
  if (parse_heading(line)) return std::nullopt;
  line = trim(line);
  if (line.starts_with('|')) return std::nullopt;
  std::size_t gap = std::min(line.find('\t'), line.find("  "));
  if (gap == std::string_view::npos) gap = line.find(": ");
  if (gap == std::string_view::npos || gap == 0) return std::nullopt;
  return Row{trim(line.substr(0, gap)), trim(line.substr(gap + 1))};
}

}  // namespace labrun

#include "report/snippet_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

// The lines of the script that a traceback, a shell or a compiler names, each once and in that order.
std::vector<std::size_t> lines_named_in(std::string_view text, const Probe& probe) {
  constexpr std::size_t most_lines = 8;
  const Regex mention(fmt::format(R"((?:^|[/\s"']){}(?:", line |:(?: line)? ?| line | on line )\d+)",
                                  Regex::quote(name_in(probe.file))));
  std::vector<std::size_t> lines;
  for (auto found = mention.find(text); found && lines.size() < most_lines;
       found = mention.find(text, static_cast<std::size_t>(found->end() - text.begin()))) {
    const auto line = parse_number<std::size_t>(found->substr(found->find_last_not_of("0123456789") + 1));
    if (line > 0 && line <= probe.snippet->places.size() && !has(lines, *line)) lines.push_back(*line);
  }
  return lines;
}

}  // namespace

std::string snippet_details(const Result& result) {
  const Probe& probe = *result.job->probe;
  if (!probe.snippet || !is_failure(result.status)) return "";
  const SnippetSource& snippet = *probe.snippet;
  std::string details = fmt::format("the snippet is at {}:{}\n", snippet.article, snippet.line);
  const auto code = split_lines(snippet.text);
  for (const std::size_t line : lines_named_in(printable(result.raw) + "\n" + result.message, probe))
    details += fmt::format("  {}: {}\n", snippet.places[line - 1], trim(code[line - 1]));
  return printable(details);
}

}  // namespace labrun

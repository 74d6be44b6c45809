#include "site/highlight.hpp"

#include <fmt/format.h>

#include <cctype>

#include "base/strings.hpp"
#include "compare/rows.hpp"
#include "normal/normaliser.hpp"
#include "site/html.hpp"

namespace labrun {
namespace {

// It is closed at each line's end, so that the lines can be taken apart.
std::string span(std::string_view style, std::string_view html) {
  if (style.empty()) return std::string(html);
  const std::string opening = fmt::format(R"(<span class="{}">)", style);
  return opening + replace_all(html, "\n", "</span>\n" + opening) + "</span>";
}

// What is not closed runs to the end, so that no text is searched twice.
Regex token_pattern(std::string_view comments_and_long_strings, std::string_view keywords) {
  return Regex(fmt::format(R"re({}|"(?:[^"\\\n]|\\.)*"?|\B'(?:[^'\\\n]|\\.)*'?|\b\d[\w.]*|\b(?:{})\b)re",
                           comments_and_long_strings, replace_all(keywords, " ", "|")));
}

const Regex* tokens_of(std::string_view language) {
  if (language == "python" || language == "py") {
    static const Regex python = token_pattern(
        R"re(#.*|(?s:""".*?(?:"""|$)|'''.*?(?:'''|$))|\b[bfr]'(?:[^'\\\n]|\\.)*'?)re",
        "False None True and as assert async await break class continue def del elif else except finally for "
        "from global if import in is lambda nonlocal not or pass raise return try while with yield");
    return &python;
  }
  if (language == "sh" || language == "bash") {
    static const Regex shell =
        token_pattern(R"re((?m:(?:^|[ \t])#.*))re",
                      "case do done elif else esac exec exit fi for function if in then until while");
    return &shell;
  }
  if (contains(" c cpp go h hpp java javascript js rust typescript ", fmt::format(" {} ", language))) {
    static const Regex braces = token_pattern(
        R"re(//.*|(?s:/\*.*?(?:\*/|$)))re",
        "async auto await bool break case catch class co_await co_return co_yield const constexpr continue "
        "else enum false fn for func function if import int let namespace new nullptr return static struct "
        "switch template throw true try typename using var void while");
    return &braces;
  }
  return nullptr;
}

std::string_view token_style(std::string_view token) {
  const auto first = static_cast<unsigned char>(trim(token).front());
  if (first == '#' || first == '/') return "comment";
  if (token.find_first_of("\"'") != std::string_view::npos) return "string";
  return std::isdigit(first) != 0 ? "number" : "keyword";
}

std::string diff_line(std::string_view line) {
  return span(line.starts_with('+') ? "added" : (line.starts_with('-') ? "removed" : ""),
              mark_placeholders(line));
}

// A narrow screen closes the gap of a row, which would push its value out of sight.
std::string output_line(std::string_view line) {
  const auto row = parse_row(line);
  if (!row)
    return span(parse_heading(line) ? "heading" : (trim(line).starts_with('|') ? "log" : ""),
                mark_placeholders(line));
  return mark_placeholders({line.begin(), row->label.end()}) +
         span("gap", std::string_view(row->label.end(), row->value.begin())) +
         span("value", mark_placeholders({row->value.begin(), line.end()}));
}

}  // namespace

std::string mark_placeholders(std::string_view line) {
  return map_matches(line, placeholder_pattern(), html_text,
                     [](std::string_view found) { return span("placeholder", html_text(found)); });
}

std::string highlight(std::string_view text, std::string_view language) {
  if (const Regex* tokens = tokens_of(language)) {
    return map_matches(text, *tokens, html_text,
                       [](std::string_view token) { return span(token_style(token), html_text(token)); });
  }
  if (language != "text" && language != "diff") return html_text(text);
  std::string html;
  for (const auto line : split_lines(text))
    html += (language == "diff" ? diff_line(line) : output_line(line)) + "\n";
  return html;
}

std::string script_html(std::string_view script, std::string_view language) {
  if (script.ends_with('\n')) script.remove_suffix(1);
  const std::string coloured = highlight(script, language);
  std::string html;
  std::size_t number = 0;
  for (const auto line : split_lines(coloured)) {
    // The style sheet draws the number, so that it is not copied with the script.
    html +=
        fmt::format(R"(<span class="line" id="L{0}"><a href="#L{0}" tabindex="-1" aria-label="{0}"></a>{1})"
                    "\n</span>",
                    ++number, line);
  }
  return html;
}

std::string output_html(std::string_view output, std::span<const Anchor> sections) {
  std::string html;
  auto section = sections.begin();
  for (const auto line : split_lines(output)) {
    if (parse_heading(line)) {
      html += fmt::format(R"(<a class="heading" id="{0}" href="#{0}">{1}</a>)", (section++)->id,
                          mark_placeholders(line));
    } else {
      html += output_line(line);
    }
    html += '\n';
  }
  return html;
}

}  // namespace labrun

#include "site/html.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <kainjow/mustache.hpp>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/rows.hpp"
#include "normal/normaliser.hpp"

namespace labrun {
namespace {

std::string span(std::string_view style, std::string_view html) {
  return style.empty() ? std::string(html) : fmt::format(R"(<span class="{}">{}</span>)", style, html);
}

template <typename StyleOf>
std::string mark_matches(std::string_view text, const Regex& pattern, StyleOf style_of) {
  std::string html;
  std::size_t done = 0;
  while (const auto match = pattern.find(text, done)) {
    const auto start = static_cast<std::size_t>(match->data() - text.data());
    html += html_text(text.substr(done, start - done)) + span(style_of(*match), html_text(*match));
    done = start + match->size();
  }
  return html + html_text(text.substr(done));
}

// What is not closed runs to the end, so that no text is searched twice.
Regex token_pattern(std::string_view comments_and_long_strings, std::string_view keywords) {
  return Regex(fmt::format(R"re({}|"(?:[^"\\\n]|\\.)*"?|\B'(?:[^'\\\n]|\\.)*'?|\b\d[\w.]*|\b(?:{})\b)re",
                           comments_and_long_strings, replace_all(keywords, " ", "|")));
}

const Regex* tokens_of(std::string_view language) {
  if (language == "python") {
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
  if (contains(" c cpp go java javascript js rust typescript ", fmt::format(" {} ", language))) {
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

std::string html_text(std::string_view text) {
  return kainjow::mustache::html_escape(printable(text));
}

std::string link_between(std::string_view from_page, std::string_view to_file) {
  std::string address;
  for (auto depth = std::ranges::count(from_page, '/'); depth > 0; --depth) address += "../";
  for (const char c : to_file) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain = std::isalnum(byte) != 0 || contains("/-_.", {&c, 1});
    address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return address;
}

std::string inline_code(std::string_view text) {
  static const Regex code("`([^`]+)`");
  std::string html = html_text(text);
  code.replace(html, R"(<code>\1</code>)");
  return html;
}

std::string mark_placeholders(std::string_view line) {
  return mark_matches(line, placeholder_pattern(), [](std::string_view) { return "placeholder"; });
}

std::string highlight(std::string_view text, std::string_view language) {
  if (const Regex* tokens = tokens_of(language)) return mark_matches(text, *tokens, token_style);
  if (language != "text" && language != "diff") return html_text(text);
  std::string html;
  for (const auto line : split_lines(text))
    html += (language == "diff" ? diff_line(line) : output_line(line)) + "\n";
  return html;
}

}  // namespace labrun

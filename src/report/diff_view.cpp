#include "report/diff_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using Kind = DiffLine::Kind;

bool is_word_byte(char byte) {
  const auto c = static_cast<unsigned char>(byte);
  return c >= 0x80 || std::isalnum(c) != 0 || c == '_' || c == '.';
}

bool inside_word(std::string_view line, std::size_t at) {
  return at > 0 && at < line.size() && is_word_byte(line[at - 1]) && is_word_byte(line[at]);
}

// The whole words of `line` that `other` does not share at either end.
std::string_view changed_part(std::string_view line, std::string_view other) {
  auto head = static_cast<std::size_t>(std::ranges::mismatch(line, other).in1 - line.begin());
  while (inside_word(line, head) || inside_word(other, head)) --head;
  const std::string_view rest = line.substr(head);
  const std::string_view other_rest = other.substr(head);
  auto tail = static_cast<std::size_t>(
      std::mismatch(rest.rbegin(), rest.rend(), other_rest.rbegin(), other_rest.rend()).first -
      rest.rbegin());
  while (tail > 0 &&
         (inside_word(rest, rest.size() - tail) || inside_word(other_rest, other_rest.size() - tail)))
    --tail;
  return rest.substr(0, rest.size() - tail);
}

std::string without_blanks(std::string_view text) {
  return replace_all(replace_all(text, " ", ""), "\t", "");
}

// Blanks are drawn from `blanks_from` on.
std::string reveal(std::string_view text, std::size_t blanks_from) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = first_character(text.substr(at));
    if (is_invisible(character.code)) {
      shown += fmt::format("<U+{:04X}>", character.code);
    } else if (at >= blanks_from && (character.code == ' ' || character.code == '\t')) {
      shown += character.code == ' ' ? "·" : "→";
    } else {
      shown += text.substr(at, character.size);
    }
    at += character.size;
  }
  return shown;
}

std::string render_change(const DiffLine& line, const DiffLine* partner, const Style& style) {
  const std::string_view text = line.text;
  const std::string_view changed = partner != nullptr ? changed_part(text, partner->text) : text;
  const auto start = static_cast<std::size_t>(changed.data() - text.data());
  const bool only_blanks = partner != nullptr && without_blanks(text) == without_blanks(partner->text);
  const std::size_t trailing = changed.find_last_not_of(" \t") + 1;
  const bool ends_line = start + changed.size() == text.size();
  const std::string middle = reveal(changed, only_blanks ? 0 : (ends_line ? trailing : changed.size()));
  const std::string colour = line.kind == Kind::removed ? "31" : "32";
  return style.paint(colour, fmt::format("{} {}", static_cast<char>(line.kind), text.substr(0, start))) +
         style.paint(partner != nullptr ? colour + ";1;7" : colour, middle) +
         style.paint(colour, text.substr(start + changed.size()));
}

// The line at the same place on the other side of its block of changes.
const DiffLine* partner_of(const std::vector<DiffLine>& lines, std::size_t index) {
  std::size_t start = index;
  while (start > 0 && lines[start - 1].kind != Kind::same) --start;
  std::ptrdiff_t place = std::count_if(&lines[start], &lines[index],
                                       [&](const DiffLine& line) { return line.kind == lines[index].kind; });
  const Kind other = lines[index].kind == Kind::removed ? Kind::added : Kind::removed;
  for (std::size_t i = start; i < lines.size() && lines[i].kind != Kind::same; ++i) {
    if (lines[i].kind == other && place-- == 0) return &lines[i];
  }
  return nullptr;
}

}  // namespace

std::string render_diff(const Diff& diff, std::string_view source, const Style& style) {
  std::string out;
  for (const auto& hunk : diff) {
    out += style.cyan(hunk.section.empty() ? fmt::format("{}, at line {}", source, hunk.line)
                                           : fmt::format("{}, in \"{}\"", source, hunk.section)) +
           "\n";
    for (std::size_t i = 0; i < hunk.lines.size(); ++i) {
      const DiffLine& line = hunk.lines[i];
      if (line.kind == Kind::same) {
        out += line.text.empty() ? "" : "  " + line.text;
      } else if (line.kind == Kind::omission) {
        out += style.dim("… " + line.text);
      } else {
        out += render_change(line, partner_of(hunk.lines, i), style);
      }
      out += '\n';
    }
  }
  return out;
}

std::string indent(std::string_view text, std::string_view prefix) {
  std::string out;
  for (const auto line : split_lines(text))
    out.append(line.empty() ? "" : prefix).append(line).push_back('\n');
  return out;
}

}  // namespace labrun

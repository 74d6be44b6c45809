#include "article/content.hpp"

#include <algorithm>

#include "article/lines.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using Style = Run::Style;

// The control characters cannot be in printable text.
std::string as_read(const Phrase& phrase) {
  std::string text;
  for (const Run& run : phrase) {
    if (run.style == Style::markup) text += '\x01';
    text += run.style == Style::emphasis ? "\x02" + run.text + "\x02" : run.text;
  }
  return std::string(trim(text));
}

std::string as_read(std::string_view code) {
  std::string text;
  while (!code.empty()) {
    const std::string_view line = trim_end(take_line(code));
    if (!line.empty() || !text.empty()) text.append(line).push_back('\n');
  }
  return text.erase(text.find_last_not_of('\n') + 1);
}

bool same_phrase(const Phrase& one, const Phrase& other) {
  return as_read(one) == as_read(other);
}

bool same_block(const Block& one, const Block& other) {
  return one.kind == other.kind && same_phrase(one.phrase, other.phrase) &&
         as_read(one.code) == as_read(other.code) &&
         std::ranges::equal(one.rows, other.rows, [](const auto& a, const auto& b) {
           return std::ranges::equal(a, b, same_phrase);
         });
}

// A renderer may curl the apostrophe of a sentence.
bool is_plain_in_prose(std::string_view word) {
  static const Regex contraction(R"(^\(?[A-Za-z]+(?:'[a-z]+)?\)?[,.:;?!]?$)");
  return is_plain(word) || (word.size() > 3 && !word.starts_with("www") && contraction.found_in(word));
}

std::string spell_prose(std::string_view text, const Spelling& spelling) {
  if (is_plain(text)) return std::string(text);
  std::string spelt;
  for (const auto word : split(text, ' ')) {
    if (word.empty()) return spelling.code(text);
    if (!spelt.empty()) spelt += ' ';
    // Only at the start could a word such as "1." begin a list.
    const bool stays_bare = is_plain_in_prose(word) || (!spelt.empty() && is_plain("a " + std::string(word)));
    spelt += stays_bare ? std::string(word) : spelling.code(word);
  }
  return spelt;
}

// The spaces at its ends part it from its neighbours.
std::string spell_run(const Run& run, const Spelling& spelling) {
  if (run.text.empty()) return "";
  if (run.style == Style::value && is_plain(run.text)) return run.text;
  if (run.style != Style::prose && run.style != Style::emphasis) return spelling.code(run.text);
  const std::string_view words = trim(run.text);
  if (words.empty()) return run.text;
  const std::size_t start = offset_in(run.text, words);
  const std::string sign(run.style == Style::emphasis ? 1 : 0, spelling.emphasis);
  return run.text.substr(0, start) + sign + spell_prose(words, spelling) + sign +
         run.text.substr(start + words.size());
}

}  // namespace

Phrase phrase_of(std::string_view text, Style style) {
  return {{style, replace_all(printable(text), "\n", " ")}};
}

Block paragraph_block(Phrase phrase) {
  return {.phrase = std::move(phrase)};
}

Block code_block(std::string code, std::string language) {
  return {.kind = Block::Kind::code, .code = std::move(code), .language = std::move(language)};
}

Block table_block(Table rows) {
  return {.kind = Block::Kind::table, .rows = std::move(rows)};
}

bool reads_same(const Content& one, const Content& other) {
  return std::ranges::equal(one, other, same_block);
}

bool is_plain(std::string_view text) {
  static const Regex words = [] {
    const std::string letters = R"((?:[A-Za-z0-9]|[^\x00-\x7f])+)";
    const std::string name = letters + "(?:[-_./=]" + letters + R"()*(?:\([0-9.]*\))?)";
    const std::string number = R"([-+]?[0-9]+(?:[.,:][0-9]+)*%?)";
    const std::string word = R"(\(?(?:)" + name + "|" + number + R"()\)?[,.:;?!]?)";
    return Regex("^" + word + "(?: " + word + ")*$");
  }();
  // An unusual space, a host, a sign that typographers replace, and the number of a list item.
  static const Regex special(
      R"((?i)[^\PZ ]|www\.|\((?:c|r|tm|p)\)|^\(?(?:[0-9]+|[a-z]|[ivxlcdm]+)[.)](?: |$))");
  return words.found_in(text) && !special.found_in(text);
}

std::string spell(const Phrase& phrase, const Spelling& spelling) {
  std::string text;
  for (const Run& run : phrase) text += spell_run(run, spelling);
  return text;
}

}  // namespace labrun

#include "article/quote.hpp"

#include <algorithm>
#include <cctype>
#include <limits>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using Kind = Quote::Kind;

struct Form {
  std::string name;
  std::string_view operands;
  std::size_t least;
  std::size_t most;
  std::vector<std::string> options;
};

// In the order of Quote::Kind, and then the snippet.
const std::vector<Form>& forms() {
  constexpr auto any = std::numeric_limits<std::size_t>::max();
  static const std::vector<Form> all = {
      {"output",
       "ID",
       1,
       1,
       {"runtime", "section", "from", "to", "grep", "nth", "headings", "command", "sample"}},
      {"value", "ID \"LABEL\"", 2, 2, {"runtime", "section", "nth"}},
      {"source", "ID", 1, 1, {}},
      {"matrix", "ID...", 1, any, {"rows", "runtime", "section", "others"}},
      {"runtimes", "[ID...]", 0, any, {}},
      {"index", "[ID...]", 0, any, {}},
      {"cite", "FILE \"TEXT\"", 2, 2, {"to", "nth", "runtime"}},
      {"snippet", "NAME", 1, 1, {"after", "in"}},
  };
  return all;
}

struct Word {
  std::string_view key;   // empty for an operand
  std::string_view text;  // without its quotes, but with its backslashes
};

Word take_word(std::string_view& rest) {
  Word word;
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin());
  if (letters > 0 && rest.substr(letters).starts_with('=')) word.key = take_until(rest, '=');
  for (const std::string_view curly : {"“", "”", "‘", "«", "„"}) {
    if (rest.starts_with(curly)) fail("{} is a typographic quotation mark; write \"", curly);
  }
  if (!rest.starts_with('"') && !rest.starts_with('\'')) {
    word.text = rest.substr(0, rest.find_first_of(" \t"));
    rest.remove_prefix(word.text.size());
    return word;
  }
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
  if (end >= rest.size()) fail("a quotation mark is not closed; inside one, write --> as -\\->");
  word.text = rest.substr(1, end - 1);
  rest.remove_prefix(end + 1);
  if (!rest.empty() && rest[0] != ' ' && rest[0] != '\t') {
    fail("a space must follow \"{}\"; inside quotation marks, write \" as \\\"", word.text);
  }
  return word;
}

// As in Markdown, a backslash makes punctuation plain. RE2 reads a pattern's backslashes in the same way.
std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size() &&
        std::ispunct(static_cast<unsigned char>(text[at + 1])) != 0)
      ++at;
    plain += text[at];
  }
  return plain;
}

bool is_first_choice(const Word& word, std::string_view first, std::string_view second) {
  if (word.text != first && word.text != second)
    fail("{}= is {} or {}, not \"{}\"", word.key, first, second, word.text);
  return word.text == first;
}

void set_option(Quote& quote, const Word& word) {
  const auto& [key, text] = word;
  if (key == "runtime") {
    for (const auto name : split(text, ',')) quote.runtimes.push_back(unescape(trim(name)));
    if (quote.runtimes.size() > 1 && quote.kind != Kind::matrix) fail("runtime= takes one name here");
  } else if (key == "section") {
    quote.sections = unescape(text);
  } else if (key == "from") {
    quote.from = text;
  } else if (key == "to") {
    quote.to = quote.kind == Kind::cite ? unescape(text) : std::string(text);
  } else if (key == "grep") {
    quote.greps.emplace_back(text);
  } else if (key == "nth") {
    quote.nth = parse_number<std::size_t>(text).value_or(0);
    if (quote.nth == 0) fail("nth= is a number from 1 up, not \"{}\"", text);
  } else if (key == "headings") {
    quote.headings = is_first_choice(word, "yes", "no");
  } else if (key == "command") {
    quote.command = is_first_choice(word, "yes", "no");
  } else if (key == "sample") {
    quote.sample = is_first_choice(word, "yes", "no");
  } else if (key == "others") {
    quote.others = is_first_choice(word, "yes", "no");
  } else {
    quote.rows =
        is_first_choice(word, "diverging", "identical") ? MatrixRows::diverging : MatrixRows::identical;
  }
}

struct Parts {
  std::vector<std::string> operands;
  std::vector<Word> options;
};

Parts read_parts(const Form& form, std::string_view rest) {
  Parts words;
  while (!(rest = trim(rest)).empty()) {
    const Word word = take_word(rest);
    if (word.key.empty()) {
      if (word.text.empty()) fail("\"\" names nothing");
      words.operands.push_back(unescape(word.text));
      continue;
    }
    if (!has(form.options, word.key))
      fail("`{}` has no option \"{}\"{}", form.name, word.key, suggest_or_list(word.key, form.options));
    if (word.text.empty()) fail("{}= has no value", word.key);
    if (word.key != "grep" && std::ranges::count(words.options, word.key, &Word::key) > 0)
      fail("{}= is given twice", word.key);
    words.options.push_back(word);
  }
  if (words.operands.size() < form.least || words.operands.size() > form.most) {
    fail("write `{} {}`, with any text that has spaces in quotation marks, and options as name=value",
         form.name, form.operands);
  }
  return words;
}

SnippetMarker snippet_marker(const Parts& words) {
  static const Regex name(R"(^[^\x00-\x2f:-@\[-`{-\x7f][^\x00-,/:-@\[-^`{-\x7f]{0,79}$)");
  SnippetMarker marker{words.operands[0]};
  if (!name.found_in(marker.name) || printable(marker.name) != marker.name)
    fail("a snippet's name is a letter or a digit, and then up to 79 of those, `_`, `-` or `.`");
  for (const Word& word : words.options)
    (word.key == "after" ? marker.after : marker.template_file) = unescape(word.text);
  return marker;
}

}  // namespace

const std::vector<std::string>& marker_kinds() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(forms().size());
    std::ranges::transform(forms(), all.begin(), &Form::name);
    return all;
  }();
  return names;
}

std::variant<Quote, SnippetMarker> parse_marker(std::string_view words) {
  words = trim(words);
  const std::string_view kind = words.substr(0, words.find_first_of(" \t"));
  const auto form = std::ranges::find(forms(), kind, &Form::name);
  if (form == forms().end())
    fail("unknown kind of region \"{}\"{}", kind, suggest_or_list(kind, marker_kinds()));
  Parts read = read_parts(*form, words.substr(kind.size()));
  if (kind == "snippet") return snippet_marker(read);

  Quote quote{.kind = static_cast<Kind>(form - forms().begin()), .operands = std::move(read.operands)};
  for (const Word& word : read.options) set_option(quote, word);
  if (quote.kind == Kind::output && quote.nth > 0 && quote.from.empty() && quote.greps.empty()) {
    fail("nth= chooses among the matches of from= or grep=, and there is neither");
  }
  return quote;
}

}  // namespace labrun

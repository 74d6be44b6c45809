// What a reader sees in a region, in no format's spelling.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// A piece of one line of printable text.
struct Run {
  enum class Style {
    value,  // bare if it is plain, and else all of it as code
    prose,  // only the words that are not plain as code
    code,
    emphasis,  // prose
    markup,    // found in a region, and not understood
  };

  Style style;
  std::string text;
};

using Phrase = std::vector<Run>;
using Table = std::vector<std::vector<Phrase>>;  // the first row is the header

Phrase phrase_of(std::string_view text, Run::Style style = Run::Style::value);

struct Block {
  enum class Kind { phrase, code, table };

  Kind kind = Kind::phrase;
  Phrase phrase;
  std::string code;
  std::string language;
  Table rows;

  // What the author or a formatter chose, in the format's own terms: a fence's language, a table's padding,
  // a substitution's name. New text inherits it.
  std::optional<std::string> choice;
};

using Content = std::vector<Block>;

Block paragraph_block(Phrase phrase);
Block code_block(std::string code, std::string language = "text");
Block table_block(Table rows);

// Fonts other than emphasis do not count, nor do blanks at the end of a line or blank lines around code.
bool reads_same(const Content& one, const Content& other);

// Whether it is words and numbers that no renderer would curl, link or take for markup.
bool is_plain(std::string_view text);

// How a format spells a run.
struct Spelling {
  std::string (*code)(std::string_view text);
  char emphasis;
};

std::string spell(const Phrase& phrase, const Spelling& spelling);

}  // namespace labrun

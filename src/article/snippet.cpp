#include "article/snippet.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "article/lines.hpp"
#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

std::string_view sign_of(std::string_view line) {
  for (const std::string_view sign : {"#>", "//>"}) {
    if (trim(line).starts_with(sign)) return sign;
  }
  return {};
}

// It would look like a claim, and never be checked.
bool has_trailing_claim(std::string_view line) {
  static const Regex outside_strings(
      R"re(^(?:[^"'`]|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')*[^"'`$<](?:#|//)>|\s(?:#|//)>[^"'`]*$)re");
  return (contains(line, "#>") || contains(line, "//>")) && outside_strings.found_in(line);
}

// Follows the strings and here-documents that span lines, where a `#>` would be the program's own text.
class LongStrings {
 public:
  bool is_open() const { return !ending_.empty(); }

  void read(std::string_view line) {
    static const Regex here_document(R"(<<[-~]?['"]?[A-Z_]{3,}['"]?(?:\s*$|\s+[>|]))");
    static const Regex name("[A-Z_]+");
    for (const std::string_view quote : {R"(""")", "'''", "`"}) {
      if (is_open() && ending_ != quote) continue;
      const std::size_t count = (line.size() - replace_all(line, quote, "").size()) / quote.size();
      if (count % 2 == 0) continue;
      ending_ = is_open() ? "" : quote;
      return;
    }
    if (is_open()) {
      if (trim(line) == ending_) ending_ = "";
    } else if (const auto opening = here_document.find(line)) {
      ending_ = *name.find(*opening);
    }
  }

 private:
  std::string_view ending_;
};

using WordSet = std::set<std::string_view>;

void add_words(WordSet& words, std::string_view text) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c > 0x7f; };
  for (auto at = std::ranges::find_if(text, in_word); at != text.end();
       at = std::find_if(at, text.end(), in_word)) {
    const auto start = at;
    at = std::find_if_not(at, text.end(), in_word);
    words.emplace(start, at);
  }
}

// What speaks for a line of output having been printed just above a claim.
class Clues {
 public:
  Clues(const Snippet& snippet, std::size_t claim) {
    for (const auto& line : snippet.claims[claim].lines) {
      shown_.insert(line.text);
      add_words(words_, line.text);
    }
    const std::size_t first = claim == 0 ? 0 : snippet.claims[claim - 1].code_above;
    for (std::size_t i = first; i < snippet.claims[claim].code_above; ++i)
      add_words(words_, snippet.code[i].text);
  }

  long weight(std::string_view line, const WordSet& words) const {
    const auto shared =
        std::ranges::count_if(words, [&](std::string_view word) { return words_.contains(word); });
    return (shown_.contains(line) ? 100 : 0) + 10 * std::min<long>(shared, 9);
  }

 private:
  std::set<std::string_view> shown_;
  WordSet words_;
};

// Each claim keeps as many lines as it has, and the last takes what is left.
std::vector<std::size_t> owners_by_position(const Snippet& snippet, std::size_t lines) {
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < snippet.claims.size(); ++i)
    owners.insert(owners.end(), snippet.claims[i].lines.size(), i);
  owners.resize(lines, snippet.claims.size() - 1);
  return owners;
}

// Of all ways to cut the lines in order, the one that leaves the fewest claims empty, then agrees best with
// the clues, and then moves the fewest lines.
void improve_owners(const Snippet& snippet, const std::vector<std::string_view>& lines,
                    std::vector<std::size_t>& owners) {
  constexpr long for_new_claim = 1L << 30;
  const std::size_t claims = snippet.claims.size();
  std::vector<Clues> clues;
  clues.reserve(claims);
  for (std::size_t claim = 0; claim < claims; ++claim) clues.emplace_back(snippet, claim);

  std::vector<long> scores(claims, 0);  // of the best way in which the latest line went to that claim
  std::vector<std::size_t> previous(lines.size() * claims);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    WordSet words;
    add_words(words, lines[i]);
    const std::vector<long> before = scores;
    std::size_t best_earlier = 0;
    for (std::size_t claim = 0; claim < claims; ++claim) {
      const bool moves_on = i > 0 && claim > 0 && before[best_earlier] + for_new_claim > before[claim];
      previous[i * claims + claim] = moves_on ? best_earlier : claim;
      scores[claim] = (moves_on ? before[best_earlier] + for_new_claim : before[claim]) +
                      clues[claim].weight(lines[i], words) + (owners[i] == claim ? 1 : 0);
      if (before[claim] > before[best_earlier]) best_earlier = claim;
    }
  }
  auto claim = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
  for (std::size_t i = lines.size(); i-- > 0; claim = previous[i * claims + claim]) owners[i] = claim;
}

}  // namespace

Snippet read_snippet(std::string_view text, const Format& format, const Marker& marker, std::size_t after) {
  std::string_view rest = text.substr(after);
  take_line(rest);
  const auto listing = format.take_listing(rest);
  if (!listing) fail("a whole code block must follow a snippet's marker");
  if (listing->language.empty()) fail("this snippet's code block names no language");

  Snippet snippet{.line = marker.line, .language = listing->language};
  std::string_view body = listing->body;
  LongStrings strings;
  std::size_t number =
      marker.line + count_line_ends(text.substr(marker.start, offset_in(text, body) - marker.start));
  for (std::string_view code = listing->code; !code.empty(); ++number) {
    const std::string_view whole = take_line(body);
    const std::string_view line = take_line(code);
    const std::string_view sign = sign_of(line);
    if (sign.empty()) {
      // Black and ruff put that space there, and the claim would never be checked again.
      if (trim(line).starts_with("# > ") && !strings.is_open())
        fail(R"(line {} starts with "# >"; if it shows output, write "#>" and keep formatters off it)",
             number);
      strings.read(line);
      if (has_trailing_claim(line))
        fail("line {} shows output after its code; put that comment on a line of its own", number);
      if (!snippet.code.empty() || !trim(line).empty()) snippet.code.push_back({std::string(line), number});
      continue;
    }
    if (strings.is_open())
      fail("line {} starts with {} inside a string, so it may be code or output", number, sign);
    const std::string_view lead = whole.substr(0, whole.find(sign) + sign.size());
    if (snippet.claims.empty() || snippet.claims.back().lines.back().end != offset_in(text, whole))
      snippet.claims.push_back({std::string(lead), {}, snippet.code.size()});
    std::string_view shown = trim_end(whole.substr(lead.size()));
    if (shown.starts_with(' ')) shown.remove_prefix(1);
    snippet.claims.back().lines.push_back(
        {std::string(shown), offset_in(text, whole), offset_in(text, body)});
  }
  if (snippet.code.empty()) fail("this snippet has no code");
  while (trim(snippet.code.back().text).empty()) snippet.code.pop_back();
  for (Claim& claim : snippet.claims) claim.code_above = std::min(claim.code_above, snippet.code.size());
  return snippet;
}

std::vector<std::vector<std::string_view>> share_output(const Snippet& snippet, std::string_view output) {
  constexpr std::size_t most_weighed = 1'000'000;
  std::vector<std::vector<std::string_view>> shares(snippet.claims.size());
  if (shares.empty()) return shares;
  std::vector<std::string_view> lines = split_lines(output);
  for (auto& line : lines) line = trim_end(line);
  std::size_t shown = 0;
  for (const Claim& claim : snippet.claims) shown += claim.lines.size();

  std::vector<std::size_t> owners = owners_by_position(snippet, lines.size());
  if (shown != lines.size() && shares.size() > 1 && lines.size() * shares.size() <= most_weighed)
    improve_owners(snippet, lines, owners);
  for (std::size_t i = 0; i < lines.size(); ++i) shares[owners[i]].push_back(lines[i]);
  return shares;
}

}  // namespace labrun

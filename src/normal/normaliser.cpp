#include "normal/normaliser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "normal/first_masks.hpp"
#include "normal/sets.hpp"
#include "normal/sieve.hpp"

namespace labrun {
namespace {

// The sieve's first bits are for the masks' hints. These two follow them.
constexpr std::size_t mask_bits = Sieve::width - 2;
constexpr std::uint32_t may_need_escape = 1U << mask_bits;
constexpr std::uint32_t may_imitate = 2U << mask_bits;

constexpr std::uint32_t hint_of(std::size_t mask) {
  return 1U << (mask % mask_bits);
}

Sieve make_sieve() {
  std::string unusual;
  for (int byte = 0; byte < 256; ++byte) {
    if ((byte < ' ' && byte != '\t' && byte != '\n') || byte > '~') unusual += static_cast<char>(byte);
  }
  Sieve sieve;
  for (std::size_t i = 0; i < all_masks().size(); ++i) sieve.add(i % mask_bits, all_masks()[i].hint);
  sieve.add(mask_bits, {"", "", unusual});
  sieve.add(mask_bits + 1, {"<", "0nbesf", "xolti"});
  return sieve;
}

// Keeps a probe from passing its own text off as one of the forms that the normaliser writes.
void escape_imitations(std::string& line, const std::vector<std::string_view>& marks) {
  static const Regex form(R"((<)(?:0x[0-9a-f]{2}|no newline|blank line|exit \d+)>)");
  form.replace_groups(line, "<0x3c>");
  if (std::ranges::any_of(marks, [&](auto mark) { return line.starts_with(mark); }))
    line.replace(0, 1, "<0x3c>");
}

void sort_sets(std::string& line, const Regex& pattern) {
  for (std::size_t from = 0; const auto found = pattern.find(line, from);) {
    const auto start = static_cast<std::size_t>(found->data() - line.data());
    from = start + std::max<std::size_t>(found->size(), 1);
    if (from > line.size()) return;
    for (auto open = line.find_first_of("([{", start); open < from;
         open = line.find_first_of("([{", open + 1)) {
      if (open + 1 != from && closing_bracket(line, open) != from - 1) continue;
      from = sort_members(line, open).value_or(line.size());
      break;
    }
  }
}

}  // namespace

Normaliser::Normaliser(const Rules& rules, Context context)
    : rules_(rules),
      masks_(rules.masks),
      context_(std::move(context)),
      wanted_(may_need_escape | may_imitate) {
  state_.paths = std::move(context_.paths);
  std::erase_if(state_.paths, [](const MaskedPath& masked) { return masked.path.size() < 2; });
  if (static const MaskSet path = mask_named("path"); (masks_ & path) == 0) {
    std::erase_if(state_.paths, [](const MaskedPath& masked) { return !masked.is_private; });
    if (!state_.paths.empty()) masks_ |= path;
  }
  state_.numbers_addresses = rules.numbers_addresses;
  for (std::size_t i = 0; i < all_masks().size(); ++i) {
    if ((masks_ >> i & 1) != 0) wanted_ |= hint_of(i);
  }
}

Normaliser::Hints Normaliser::hints_in(std::string_view line) const {
  static const Sieve sieve = make_sieve();
  return context_.sieves ? sieve.bits_for(line) : ~Hints{0};
}

void Normaliser::feed(std::string_view bytes) {
  // Plain lines, which are most lines, are copied in blocks.
  std::size_t copied = 0;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = bytes.find('\n', start)) != std::string_view::npos; start = end + 1) {
    const std::string_view line = bytes.substr(start, end - start);
    ++line_number_;
    const bool whole = line_.empty();
    const Hints hints = hints_in(whole ? line : line_.append(line));
    if (whole && is_plain(line, hints)) continue;
    form_.text.append(bytes.substr(copied, start - copied));
    if (whole) line_ = line;
    add_line(hints);
    line_.clear();
    copied = end + 1;
  }
  form_.text.append(bytes.substr(copied, start - copied));
  line_.append(bytes.substr(start));
}

bool Normaliser::is_plain(std::string_view line, Hints hints) const {
  return (hints & wanted_) == 0 && rules_.unordered.empty() && rules_.sets.empty() &&
         (context_.secrets.empty() || !context_.secrets.found_in(line)) &&
         std::ranges::none_of(rules_.replace,
                              [&](const Replacement& rule) { return rule.match.found_in(line); });
}

void Normaliser::note(Change change) {
  constexpr std::size_t most_changes = 200;
  constexpr std::size_t most_bytes = 1000;
  if (form_.changes.size() == most_changes) {
    ++form_.more_changes;
    return;
  }
  for (std::string* text : {&change.before, &change.after}) {
    if (text->size() > most_bytes) *text = text->substr(0, character_start(*text, most_bytes)) + "…";
  }
  change.before = printable(change.before);
  form_.changes.push_back(std::move(change));
}

// Returns whether the line may hold new hints. An escape or a mask that can bring one also changes the
// length.
template <typename Edit>
bool Normaliser::apply(std::string_view rule, Edit edit) {
  const std::size_t size = line_.size();
  std::string before = context_.explain ? line_ : "";
  edit();
  if (context_.explain && (line_ != before || state_.drop_line)) {
    note({line_number_, std::string(rule), std::move(before), state_.drop_line ? "" : line_});
  }
  return line_.size() != size;
}

// Returns whether the line stays.
bool Normaliser::edit_line(Hints hints) {
  if (!context_.secrets.empty()) {
    context_.secrets.mask(line_);  // first, and with no note, which would show them
    hints = hints_in(line_);
  }
  bool outdated = apply("escape", [&] {
    if ((hints & may_imitate) != 0 && context_.escapes) escape_imitations(line_, context_.marks);
    if ((hints & may_need_escape) != 0) line_ = printable(line_);
  });
  for (const auto& replacement : rules_.replace) {
    apply("replace", [&] { replacement.match.replace(line_, replacement.with); });
    outdated = true;
  }
  for (MaskSet left = masks_; left != 0; left &= left - 1) {
    const auto index = static_cast<std::size_t>(std::countr_zero(left));
    if (std::exchange(outdated, false)) hints = hints_in(line_);
    if ((hints & hint_of(index)) == 0) continue;
    const Mask& mask = all_masks()[index];
    outdated = apply(mask.name, [&] {
      (context_.as_first_released ? as_first_released(mask) : mask.apply)(line_, state_);
    });
    if (std::exchange(state_.drop_line, false)) return false;
  }
  for (const auto& opening : rules_.sets) apply("sets", [&] { sort_sets(line_, opening); });
  return true;
}

void Normaliser::add_line(Hints hints) {
  if (!edit_line(hints)) return;
  std::string& line = line_;
  if (std::ranges::none_of(rules_.unordered, [&](const Regex& regex) { return regex.found_in(line); })) {
    flush_unordered();
  } else if (unordered_lines_++ == 0) {
    unordered_start_ = form_.text.size();
  }
  if (form_.text.empty()) {
    form_.text = std::move(line);  // spares the copy of an output that is one huge line
  } else {
    form_.text += line;
  }
  form_.text += '\n';
}

void Normaliser::flush_unordered() {
  if (std::exchange(unordered_lines_, 0) < 2) return;
  const std::string run = form_.text.substr(unordered_start_);
  auto lines = split_lines(run);
  if (std::ranges::is_sorted(lines)) return;
  std::ranges::sort(lines);
  if (context_.explain)
    note({line_number_ - lines.size(), "unordered", count_of(lines.size(), "line"), "sorted"});
  form_.text.resize(unordered_start_);
  for (const auto line : lines) form_.text.append(line).push_back('\n');
}

void Normaliser::end_part() {
  const bool unfinished = !line_.empty();
  if (unfinished) feed("\n");
  ++line_number_;
  flush_unordered();
  std::string& text = form_.text;
  if (unfinished) {
    text += "<no newline>\n";
  } else if (text == "\n" || text.ends_with("\n\n")) {
    text.insert(text.size() - 1, "<blank line>");
  }
}

void Normaliser::add_mark(std::string_view mark) {
  end_part();
  form_.text.append(printable(mark)).push_back('\n');
}

NormalForm Normaliser::finish(std::string_view last_mark) {
  last_mark.empty() ? end_part() : add_mark(last_mark);
  form_.versions = std::move(state_.versions);
  return std::move(form_);
}

std::string normalise(std::string_view bytes, const Rules& rules, Normaliser::Context context) {
  Normaliser normaliser(rules, std::move(context));
  normaliser.feed(bytes);
  return normaliser.finish().text;
}

const Regex& placeholder_pattern() {
  static const Regex pattern(
      R"(<(?:addr\d*|N|n\d*|lab|tmp|tmpdir|home|interpreter|prefix|stdlib|site|build|line|version|timestamp|pid|frames|hash|uuid|hex|name)"
      R"(|0x[0-9a-f]{2}|no newline|blank line|exit \d+|signal \w+|stderr|file [^>]+|secret \w+)>)");
  return pattern;
}

}  // namespace labrun

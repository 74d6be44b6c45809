#include "normal/normaliser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "normal/sieve.hpp"

namespace labrun {
namespace {

// The sieve's first bits are the masks' hints. These two follow them.
constexpr MaskSet may_need_escape = 1U << 14;
constexpr MaskSet may_imitate = 1U << 15;

Sieve make_sieve() {
  std::string unusual;
  for (int byte = 0; byte < 256; ++byte) {
    if ((byte < ' ' && byte != '\t' && byte != '\n') || byte > '~') unusual += static_cast<char>(byte);
  }
  std::array<Hint, 16> hints{};
  std::ranges::transform(all_masks(), hints.begin(), &Mask::hint);
  hints[14] = {"", "", unusual};
  hints[15] = {"<", "0nbe", "xol"};
  return Sieve(hints);
}

MaskSet hints_in(std::string_view line) {
  static const Sieve sieve = make_sieve();
  return sieve.hints_in(line);
}

// Keeps a probe from passing its own text off as one of the forms that the normaliser writes.
void escape_imitations(std::string& line) {
  static const Regex form(R"((<)(?:0x[0-9a-f]{2}|no newline|blank line|exit \d+)>)");
  form.replace_groups(line, "<0x3c>");
}

}  // namespace

Normaliser::Normaliser(const Rules& rules, std::vector<MaskedPath> paths, bool explain)
    : rules_(rules), explain_(explain) {
  std::erase_if(paths, [](const MaskedPath& masked) { return masked.path.size() < 2; });
  for (auto& masked : paths) masked.path = printable(masked.path);
  std::ranges::stable_sort(paths, std::greater(),
                           [](const MaskedPath& masked) { return masked.path.size(); });
  state_.paths = std::move(paths);
}

void Normaliser::feed(std::string_view bytes) {
  // Plain lines, which are most lines, are copied in blocks.
  std::size_t copied = 0;
  std::size_t start = 0;
  for (std::size_t end = 0; (end = bytes.find('\n', start)) != std::string_view::npos; start = end + 1) {
    const std::string_view line = bytes.substr(start, end - start);
    ++line_number_;
    const bool whole = line_.empty();
    const MaskSet hints = hints_in(whole ? line : line_.append(line));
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

bool Normaliser::is_plain(std::string_view line, MaskSet hints) const {
  return (hints & (rules_.masks | may_need_escape | may_imitate)) == 0 && rules_.unordered.empty() &&
         std::ranges::none_of(rules_.replace,
                              [&](const Replacement& rule) { return rule.match.found_in(line); });
}

// Returns whether the line may hold new hints. An escape or a mask that can bring one also changes the
// length.
template <typename Edit>
bool Normaliser::apply(std::string_view rule, std::string& line, Edit edit) {
  const std::size_t size = line.size();
  std::string before = explain_ ? line : "";
  edit();
  if (explain_ && (line != before || state_.drop_line)) {
    form_.changes.push_back(
        {line_number_, std::string(rule), printable(before), state_.drop_line ? "" : line});
  }
  return line.size() != size;
}

void Normaliser::add_line(MaskSet hints) {
  std::string& line = line_;
  bool outdated = apply("escape", line, [&] {
    if ((hints & may_imitate) != 0) escape_imitations(line);
    if ((hints & may_need_escape) != 0) line = printable(line);
  });
  for (const auto& replacement : rules_.replace) {
    apply("replace", line, [&] { replacement.match.replace(line, replacement.with); });
    outdated = true;
  }
  MaskSet bit = 1;
  for (const auto& mask : all_masks()) {
    if ((rules_.masks & bit) != 0) {
      if (std::exchange(outdated, false)) hints = hints_in(line);
      if ((hints & bit) != 0) outdated = apply(mask.name, line, [&] { mask.apply(line, state_); });
      if (std::exchange(state_.drop_line, false)) return;
    }
    bit <<= 1;
  }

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
  if (explain_) {
    form_.changes.push_back(
        {line_number_ - lines.size(), "unordered", count_of(lines.size(), "line"), "sorted"});
  }
  form_.text.resize(unordered_start_);
  for (const auto line : lines) form_.text.append(line).push_back('\n');
}

NormalForm Normaliser::finish(int exit_status) {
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
  if (exit_status != 0) text += fmt::format("<exit {}>\n", exit_status);
  form_.versions = std::move(state_.versions);
  return std::move(form_);
}

std::string normalise(std::string_view bytes, const Rules& rules) {
  Normaliser normaliser(rules);
  normaliser.feed(bytes);
  return normaliser.finish().text;
}

std::string golden_text(std::string bytes, std::string_view file_name) {
  std::string text = as_plain_text(std::move(bytes), file_name);
  text.resize(text.find_last_not_of("\r\n") + 1);
  if (!text.empty()) text += '\n';
  return text;
}

const Regex& placeholder_pattern() {
  static const Regex pattern(
      R"(<(?:addr|N|n|lab|tmp|stdlib|site|line|version|timestamp|pid|frames|0x[0-9a-f]{2}|no newline|blank line|exit \d+)>)");
  return pattern;
}

}  // namespace labrun

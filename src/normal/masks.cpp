#include "normal/masks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "normal/durations.hpp"

namespace labrun {
namespace {

void remove_colour(std::string& line, MaskState& /*state*/) {
  static const Regex code(R"((<0x1b>\[[0-9;:]*[mK]))");
  code.replace_groups(line, "");
}

// Control sequences, window titles and links, character sets, and the escapes of two bytes.
void remove_terminal_codes(std::string& line, MaskState& /*state*/) {
  static const Regex code(
      R"((<0x1b>(?:\[[0-?]*[ -/]*[@-~]|[\]P^_X][^<]*(?:<0x07>|<0x1b>\\)|[ -/]+[0-~]|[0-9=>A-Za-z])))");
  code.replace_groups(line, "");
}

// A CR at the very end starts no frame.
void keep_last_frame(std::string& line, MaskState& /*state*/) {
  constexpr std::string_view cr = "<0x0d>";
  std::string_view frames = line;
  while (frames.ends_with(cr)) frames.remove_suffix(cr.size());
  if (const auto last = frames.rfind(cr); last != std::string_view::npos) line.erase(0, last + cr.size());
}

void mask_known_paths(std::string& line, MaskState& state) {
  if (state.spellings.empty()) state.spellings = spellings_of(state.paths);
  mask_paths(line, state.spellings);
}

// Only in source files, and not in a line that is nothing but FILE:NUMBER, as `grep -c` prints a count.
void mask_line_numbers(std::string& line, MaskState& /*state*/) {
  if (!contains(line, ">/")) return;
  // No branch reads past the next placeholder, or a line full of paths would take quadratic time.
  static const Regex number(
      R"(^<\w+>/[^:"<>]*:\d+$|<(?:lab|tmp|stdlib|site|prefix)>/(?:[^"<]*", line (\d+))"
      R"(|[^:"<>]*\.(?:pyi?|[cm]?[jt]sx?|(?:ba|z)?sh|[ch](?:pp|xx|c)?|rb|p[lm]|php|go|rs|java|kt|lua|tcl|exs?|swift|zig):)"
      R"((?:(\d+)\b| line (\d+):| (\d+): ))|<lab>/(?:[^\s:"<>]*/)?[^\s:"<>./]+:(\d+):)");
  number.replace_groups(line, "<line>");
}

std::string address_placeholder(std::string_view address, MaskState& state) {
  return state.numbers_addresses ? state.addresses.placeholder("addr", address) : "<addr>";
}

// A round number is an offset or a size. A short one is an address only inside a repr's angle brackets.
void mask_addresses(std::string& line, MaskState& state) {
  // First the tail of a cut repr, which holds more of " at 0x" the shorter the address is. Then 48-bit
  // constants, which stay.
  static const Regex address(R"(\.\.\.((?:\S? )?at 0x[0-9a-f]{6,8}|(?:t 0| 0|0)?x[0-9a-f]{6,12})>)"
                             R"(|\b0x[0-9a-f]f{11}\b)"
                             R"(|\bat (0x[1-9a-f][0-9a-f]{5,15})\b|\b(0x[1-9a-f][0-9a-f]{11})\b)");
  const char* const first_bracket = line.data() + std::min(line.find('<'), line.size());
  const std::size_t last_bracket = line.rfind('>');
  address.rewrite_groups(line, [&](std::string_view found) {
    const auto start = static_cast<std::size_t>(found.data() - line.data());
    const bool is_cut = line[start - std::min<std::size_t>(start, 1)] == '.';
    const bool is_short = found.size() < 14;
    const bool in_repr =
        first_bracket < found.data() && last_bracket != std::string::npos && last_bracket > start;
    const bool is_round = found.ends_with(is_short ? "00000" : "0000000");
    return is_cut || (!is_round && (in_repr || !is_short)) ? address_placeholder(found, state)
                                                           : std::string(found);
  });
}

// Ruby pads its addresses to 16 digits, and Go's heap starts at 0xc000000000, or 0x4000000000 on Arm, and
// since 1.26 anywhere. A number that ends in a run of 0 or f is a constant.
void mask_pointers(std::string& line, MaskState& state) {
  static const Regex pointer(
      R"(\b(0x0000[1-9a-f][0-9a-f]{11}|0x(?:c0|40)0[0-9a-f]{7})\b|#<[^\s<>]*:(0x[0-9a-f]{16})\b)"
      R"(|\b0x[0-9a-f]+(?:0{6}|f{6})\b|\b(0x[1-9a-f][0-9a-f]{8,10})\b)");
  pointer.rewrite_groups(line, [&](std::string_view found) { return address_placeholder(found, state); });
}

void mask_timestamps(std::string& line, MaskState& /*state*/) {
  static const Regex stamp(fmt::format(R"(\b({})\b)", timestamp_pattern));
  stamp.replace_groups(line, "<timestamp>");
}

void mask_tasks(std::string& line, MaskState& state) {
  static const Regex task(R"(\bTask-(\d+)\b)");
  task.rewrite_groups(line, [&](std::string_view number) { return state.tasks.placeholder("n", number); });
}

void mask_process_ids(std::string& line, MaskState& /*state*/) {
  static const Regex id(R"((?i)(?:\b|_)(?:p?pid|getp?pid\(\)|process(?: id)?)(?: is)?["']?[ \t:=#]+(\d+)\b)");
  id.replace_groups(line, "<pid>");
}

void mask_version(std::string& line, MaskState& state) {
  if (!line.starts_with("Python ")) return;
  static const Regex version(R"(^Python \d+\.\d+\.\d+(?:(?:a|b|rc)\d+)?\+?$)");
  if (version.found_in(line)) state.versions.push_back(std::exchange(line, masked_version));
}

// Of pytest, Go, Rust, GoogleTest, CTest, RSpec and Minitest, Jest, Mocha, PHPUnit and Node's own runner.
void mask_runner_timings(std::string& line, MaskState& /*state*/) {
  static const Regex timing(
      R"(\b(?:\d+ (?:passed|failed|skipped|errors?|warnings?|xfailed|xpassed|deselected)|no tests ran) in (\d+\.\d+) ?s)"
      R"(|^ *--- (?:PASS|FAIL|SKIP): .* \((\d+\.\d+)s\)$|^(?:ok +|FAIL)\t\S+\t(\d+\.\d+)s)"
      R"(|^test result: .* finished in (\d+\.\d+)s$|^\[[ =A-Z-]{10}\] .*\((\d+) ms(?: total)?\)$)"
      R"(|(?:Passed|Failed|Total Test time \(real\) =) +(\d+\.\d+) sec$|^Finished in (\d+(?:\.\d+)?)(?:s,| seconds))"
      R"(|^Time: +(\d[\d:.]*)(?: s|, Memory)|^ *(?:\d+ passing|[✓✔✖] .*) \((\d+(?:\.\d+)?) ?ms\)$)"
      R"(|\bduration_ms:? (\d+(?:\.\d+)?)$)");
  timing.replace_groups(line, "<N>");
}

void mask_identity_hashes(std::string& line, MaskState& /*state*/) {
  static const Regex hash(
      R"((?:\b[A-Z][\w$]*|\[[BCDFIJSZ]|;|\$\$Lambda[\w$/]*)@([0-9a-f]{7,8})(?:$|[^\w.@-]|\.(?:\s|$)))");
  hash.replace_groups(line, "<hash>");
}

void mask_internals(std::string& line, MaskState& /*state*/) {
  static const Regex version(R"(^Node\.js (v\d+\.\d+\.\d+)$|/rustc/([0-9a-f]{40})/)");
  static const Regex place(
      R"(\bnode:[\w/]+:(\d+(?::\d+)?)|File "<frozen [\w.]+>", line (\d+)|<frozen [\w.]+>:(\d+))"
      R"(|<internal:[^<>]+>:(\d+)|\bat java\.\w+/[\w.$<>]+\(\w+\.java:(\d+)\))"
      R"(|/rustc/<version>/[^:]*:(\d+(?::\d+)?)|<stdlib>/\S+\.pm line (\d+))");
  static const Regex own_id(R"(^\(node:(\d+)\) |^thread '[^']*' \((\d+)\) (?:panicked|has overflowed))");
  version.replace_groups(line, "<version>");
  place.replace_groups(line, "<line>");
  own_id.replace_groups(line, "<pid>");
}

constexpr std::string_view digit = "0123456789";
constexpr std::string_view hex = "0123456789abcdef";

using enum Mask::Use;

constexpr std::array masks = {
    Mask{"ansi", if_asked, {"b", ">", "["}, remove_colour},
    Mask{"terminal", if_asked, {"1", "b", ">"}, remove_terminal_codes, "the terminal's control sequences"},
    Mask{"progress", if_asked, {"0", "d", ">"}, keep_last_frame, "all frames of a progress bar but the last"},
    Mask{"traceback",
         if_asked,
         {},
         [](std::string& line, MaskState& state) { state.drop_line = state.frames.fold(line); }},
    Mask{"path", by_default, {"", "", "/%"}, mask_known_paths},
    Mask{"line", by_default, {"", "", "/"}, mask_line_numbers},
    Mask{"address", by_default, {"0.", "x", hex}, mask_addresses},
    Mask{"pointer", if_asked, {"0", "x", hex}, mask_pointers, "addresses as Ruby and Go print them"},
    Mask{"runner", or_refused, {"", "", digit}, mask_runner_timings, "a test runner's timing"},
    Mask{"timestamp", if_asked, {digit, "-/.:", digit}, mask_timestamps, "dates and times of day"},
    Mask{"timing",
         by_default,
         {digit, ".,", digit},
         [](std::string& line, MaskState&) { mask_durations(line, Taking::measurements); }},
    Mask{"duration",
         if_asked,
         {"", "", digit},
         [](std::string& line, MaskState&) { mask_durations(line, Taking::all); },
         "every duration"},
    Mask{"task", by_default, {"k", "-", digit}, mask_tasks},
    Mask{"pid", if_asked, {"", " \t:=#", digit}, mask_process_ids, "process ids"},
    Mask{"version", by_default, {digit, ".", digit}, mask_version},
    Mask{"identity", or_refused, {"@", hex, hex}, mask_identity_hashes, "an identity hash"},
    Mask{"internals", or_refused, {"", "", hex}, mask_internals, "a runtime's own version or line numbers"},
};
static_assert(masks.size() <= std::numeric_limits<MaskSet>::digits);

}  // namespace

std::string Numbering::placeholder(std::string_view stem, std::string_view value) {
  const std::size_t number = numbers_.try_emplace(std::string(value), numbers_.size() + 1).first->second;
  return number == 1 ? fmt::format("<{}>", stem) : fmt::format("<{}{}>", stem, number);
}

std::span<const Mask> all_masks() {
  return masks;
}

MaskSet default_masks() {
  MaskSet set = 0;
  for (const auto& mask : masks) {
    if (mask.use == by_default) set |= mask_named(mask.name);
  }
  return set;
}

std::vector<std::string> mask_names() {
  std::vector<std::string> names;
  names.reserve(masks.size());
  for (const auto& mask : masks) names.emplace_back(mask.name);
  return names;
}

MaskSet mask_named(std::string_view name) {
  const auto* const found = std::ranges::find(masks, name, &Mask::name);
  return found == masks.end() ? 0 : MaskSet{1} << (found - masks.begin());
}

std::string restore_versions(std::string_view text, const std::vector<std::string>& versions) {
  std::string result;
  auto version = versions.begin();
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    result.append(line == masked_version && version != versions.end() ? *version++ : line).push_back('\n');
  }
  return result;
}

}  // namespace labrun

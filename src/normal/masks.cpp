#include "normal/masks.hpp"

#include <algorithm>
#include <cctype>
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

void fold_frames(std::string& line, MaskState& state) {
  static const Regex frame(R"(^[ |]*  (?:File ".*", line \d+|at .*(?::\d+:\d+|<anonymous>)\)?$))");
  if (!state.frame_indent.empty() && line.starts_with(state.frame_indent)) {
    state.drop_line = true;
  } else if (frame.found_in(line)) {
    state.frame_indent = line.substr(0, line.find_first_not_of(" |"));
    line = state.frame_indent + "<frames>";
  } else {
    state.frame_indent.clear();
  }
}

bool is_name_byte(char byte) {
  const auto c = static_cast<unsigned char>(byte);
  return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.' || (c >= 0xc3 && c < 0xe2);
}

void mask_paths(std::string& line, MaskState& state) {
  for (const auto& [path, placeholder] : state.paths) {
    std::string result;
    std::size_t copied = 0;
    for (auto at = line.find(path); at != std::string::npos; at = line.find(path, std::max(at + 1, copied))) {
      std::size_t next = at + path.size();
      if (next < line.size() && line[next] == '.') ++next;  // a full stop, unless a name goes on after it
      if ((at > 0 && is_name_byte(line[at - 1])) || (next < line.size() && is_name_byte(line[next])))
        continue;
      result.append(line, copied, at - copied).append(placeholder);
      copied = at + path.size();
    }
    if (copied > 0) line = std::move(result.append(line, copied));
  }
}

void mask_line_numbers(std::string& line, MaskState& /*state*/) {
  if (!contains(line, ">/")) return;
  // No branch reads past the next placeholder, or a line full of paths would take quadratic time.
  static const Regex number(R"(<(?:lab|tmp|stdlib|site)>/(?:[^"<]*", line (\d+)|[^\s:"<>]*:(\d+)\b)"
                            R"(|[^:"<>]*\.(?:py|[cm]?js|sh|[ch]pp):(?:(\d+)\b| line (\d+):| (\d+): )))");
  number.replace_groups(line, "<line>");
}

void mask_addresses(std::string& line, MaskState& /*state*/) {
  // First the tail of a cut repr, which holds more of " at 0x" the shorter the address is. Then 48-bit
  // constants, which stay.
  static const Regex address(R"(\.\.\.((?:\S? )?at 0x[0-9a-f]{6,8}|(?:t 0| 0|0)?x[0-9a-f]{6,12})>)"
                             R"(|\b0x[0-9a-f](?:f{11}|0{11})\b)"
                             R"(|\bat (0x[1-9a-f][0-9a-f]{5,15})\b|\b(0x[1-9a-f][0-9a-f]{11})\b)");
  address.replace_groups(line, "<addr>");
}

void mask_timestamps(std::string& line, MaskState& /*state*/) {
  static const Regex stamp(
      R"(\b((?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?: \w{3} +\d+ [\d:]{8}(?: [A-Z]{3,4})? \d{4}|, \d+ \w{3} \d{4} [\d:]{8}))"
      R"(|\d{4}[-/]\d\d[-/]\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?)"
      R"(|\d\d\.\d\d\.\d{4}|\d?\d:\d\d:\d\d(?:[.,]\d+)?)\b)");
  stamp.replace_groups(line, "<timestamp>");
}

void mask_tasks(std::string& line, MaskState& /*state*/) {
  static const Regex task(R"(\bTask-(\d+)\b)");
  task.replace_groups(line, "<n>");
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

constexpr std::string_view digit = "0123456789";
constexpr std::string_view hex = "0123456789abcdef";

constexpr std::array masks = {
    Mask{"ansi", false, {"b", ">", "["}, remove_colour},
    Mask{"traceback", false, {}, fold_frames},
    Mask{"path", true, {"", "", "/"}, mask_paths},
    Mask{"line", true, {"", "", "/"}, mask_line_numbers},
    Mask{"address", true, {"0.", "x", hex}, mask_addresses},
    Mask{"timestamp", false, {digit, "-/.:", digit}, mask_timestamps},
    Mask{
        "timing", true, {digit, ".,", digit}, [](std::string& line, MaskState&) { mask_measurements(line); }},
    Mask{"duration", false, {"", "", digit}, [](std::string& line, MaskState&) { mask_durations(line); }},
    Mask{"task", true, {"k", "-", digit}, mask_tasks},
    Mask{"pid", false, {"", " \t:=#", digit}, mask_process_ids},
    Mask{"version", true, {digit, ".", digit}, mask_version},
};

}  // namespace

std::span<const Mask> all_masks() {
  return masks;
}

MaskSet default_masks() {
  MaskSet set = 0;
  for (const auto& mask : masks) {
    if (mask.on_by_default) set |= mask_named(mask.name);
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
  return found == masks.end() ? 0 : static_cast<MaskSet>(1U << (found - masks.begin()));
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

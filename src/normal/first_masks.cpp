#include "normal/first_masks.hpp"

#include <algorithm>
#include <map>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "normal/durations.hpp"

namespace labrun {
namespace {

void fold_frames(std::string& line, MaskState& state) {
  std::string& indent = state.frames.indent;
  state.drop_line = !indent.empty() && line.starts_with(indent);
  if (state.drop_line) return;
  indent = is_frame(line) ? line.substr(0, line.find_first_not_of(" |")) : "";
  if (!indent.empty()) line = indent + "<frames>";
}

void mask_plain_paths(std::string& line, MaskState& state) {
  std::ranges::stable_sort(state.paths, std::greater(),
                           [](const MaskedPath& one) { return one.path.size(); });
  for (const auto& masked : state.paths) {
    const std::string path = printable(masked.path);
    std::string result;
    std::size_t copied = 0;
    for (auto at = line.find(path); at != std::string::npos; at = line.find(path, std::max(at + 1, copied))) {
      std::size_t next = at + path.size();
      if (next < line.size() && line[next] == '.') ++next;
      if ((at > 0 && is_name_byte(line[at - 1])) || (next < line.size() && is_name_byte(line[next])))
        continue;
      result.append(line, copied, at - copied).append(masked.placeholder);
      copied = at + path.size();
    }
    if (copied > 0) line = std::move(result.append(line, copied));
  }
}

void mask_line_numbers(std::string& line, MaskState& /*state*/) {
  static const Regex number(R"(<(?:lab|tmp|stdlib|site)>/(?:[^"<]*", line (\d+)|[^\s:"<>]*:(\d+)\b)"
                            R"(|[^:"<>]*\.(?:py|[cm]?js|sh|[ch]pp):(?:(\d+)\b| line (\d+):| (\d+): )))");
  number.replace_groups(line, "<line>");
}

void mask_addresses(std::string& line, MaskState& /*state*/) {
  static const Regex address(R"(\.\.\.((?:\S? )?at 0x[0-9a-f]{6,8}|(?:t 0| 0|0)?x[0-9a-f]{6,12})>)"
                             R"(|\b0x[0-9a-f](?:f{11}|0{11})\b)"
                             R"(|\bat (0x[1-9a-f][0-9a-f]{5,15})\b|\b(0x[1-9a-f][0-9a-f]{11})\b)");
  address.replace_groups(line, "<addr>");
}

void mask_tasks(std::string& line, MaskState& /*state*/) {
  static const Regex task(R"(\bTask-(\d+)\b)");
  task.replace_groups(line, "<n>");
}

}  // namespace

Mask::Function as_first_released(const Mask& mask) {
  static const std::map<std::string_view, Mask::Function> changed = {
      {"traceback", fold_frames},
      {"path", mask_plain_paths},
      {"line", mask_line_numbers},
      {"address", mask_addresses},
      {"timing", [](std::string& line, MaskState&) { mask_durations(line, Taking::any_that_is_precise); }},
      {"task", mask_tasks}};
  const auto found = changed.find(mask.name);
  return found != changed.end() ? found->second : mask.apply;
}

}  // namespace labrun

#include "normal/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    encoded +=
        std::isalnum(byte) != 0 || contains(kept, {&c, 1}) ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

// After a glob's star or a variable, the path is the end of somebody's pattern. After a compiler's flag, a
// colour or an escaped line end, it is a path although a letter touches it.
bool can_start_path(std::string_view before) {
  if (before.empty()) return true;
  if (!is_name_byte(before.back())) return !contains("*}~", before.substr(before.size() - 1));
  static const Regex lead_in(R"((?:(?:^|[\s'"=,])-[A-Za-z]|\\[nrt]|\[[0-9;]*[mK])$)");
  return lead_in.found_in(before.substr(before.size() - std::min<std::size_t>(before.size(), 16)));
}

bool can_end_path(std::string_view after) {
  while (after.starts_with('.')) after.remove_prefix(1);  // full stops, unless a name goes on after them
  return after.empty() || !is_name_byte(after.front());
}

}  // namespace

bool is_name_byte(char byte) {
  const auto c = static_cast<unsigned char>(byte);
  return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.' || (c >= 0xc3 && c < 0xe2);
}

std::vector<MaskedPath> spellings_of(const std::vector<MaskedPath>& paths) {
  std::vector<MaskedPath> spellings;
  for (const auto& [path, placeholder, is_private] : paths) {
    if (path.size() < 2) continue;
    const std::string quoted =
        nlohmann::json(path).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
    const std::string in_json = quoted.substr(1, quoted.size() - 2);
    for (const auto& spelling :
         {printable(path), percent_encoded(path, "/-._~"), percent_encoded(path, "/-._~!$&'()*+,;=:@"),
          percent_encoded(path, "-._~"), in_json, replace_all(in_json, "/", "\\/")}) {
      if (std::ranges::count(spellings, spelling, &MaskedPath::path) == 0)
        spellings.push_back({spelling, placeholder, is_private});
    }
  }
  std::ranges::stable_sort(spellings, std::greater(),
                           [](const MaskedPath& masked) { return masked.path.size(); });
  return spellings;
}

void mask_paths(std::string& line, const std::vector<MaskedPath>& spellings) {
  const std::string_view text = line;
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] != '/' && text[at] != '\\' && text[at] != '%') continue;
    const auto found = std::ranges::find_if(spellings, [&](const MaskedPath& masked) {
      return masked.path[1] == text[at + 1] && text.substr(at).starts_with(masked.path) &&
             can_end_path(text.substr(at + masked.path.size()));
    });
    if (found == spellings.end()) continue;
    // One name alone, such as /root, may as well be the end of another path.
    const bool is_unmistakable = found->is_private && found->path.rfind('/') > 0;
    if (!is_unmistakable && !can_start_path(text.substr(0, at))) continue;
    result.append(text.substr(copied, at - copied)).append(found->placeholder);
    copied = at + found->path.size();
    at = copied - 1;
  }
  if (copied > 0) line = std::move(result.append(line, copied));
}

}  // namespace labrun

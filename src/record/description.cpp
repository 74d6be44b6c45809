#include "record/description.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {

std::optional<std::string> script_of(const Lab& lab, const Probe& probe) {
  std::string bytes = read_file(lab.path_of(probe), 1024 * mebibyte);
  if (contains(bytes, {"\0", 1})) return std::nullopt;
  return printable(as_plain_text(std::move(bytes), probe.file));
}

std::string summary_of(std::string_view script) {
  static const Regex for_tools(R"(^#!|^#.*coding[:=]|^# shellcheck |SPDX-License-Identifier:)");
  static const Regex opening(R"(^(?:[rR]?(?:"""|''')|#+(?:\s|$)|//+|/\*+|--\s|;+\s))");
  static const Regex decoration(R"(^\*\s|(?:"""|'''|\*/).*$)");
  bool in_comment = false;
  while (!script.empty()) {
    std::string_view line = trim(take_until(script, '\n'));
    if (line.empty() || for_tools.found_in(line)) continue;
    const std::string_view sign = in_comment ? "" : opening.find(line).value_or("");
    if (sign.empty() && !in_comment) break;
    std::string text(line.substr(sign.size()));
    if (!trim(text).empty()) {
      decoration.replace(text, "");
      return std::string(trim(text));
    }
    in_comment = sign.find_first_of("\"'*") != std::string_view::npos;
  }
  return "";
}

std::string language_of(const Probe& probe) {
  static const std::map<std::string, std::string> names = {
      {".py", "python"}, {".js", "javascript"}, {".mjs", "javascript"}, {".rb", "ruby"},
      {".rs", "rust"},   {".cc", "cpp"},        {".ts", "typescript"}};
  const std::string extension = fs::path(probe.file).extension();
  if (const auto known = names.find(extension); known != names.end()) return known->second;
  const bool is_word = extension.size() > 1 && std::all_of(extension.begin() + 1, extension.end(),
                                                           [](unsigned char c) { return std::isalnum(c); });
  return is_word ? extension.substr(1) : "text";
}

std::string command_for(const Probe& probe) {
  return printable("labrun run " + shell_quote(probe.id));
}

std::string describe(const Runtime& runtime, const Installation& installation) {
  if (!installation.python) return printable(join(runtime.command, " "));
  return "Python " + installation.version() +
         (runtime.packages.empty() ? "" : " with " + join(runtime.packages));
}

}  // namespace labrun

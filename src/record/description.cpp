#include "record/description.hpp"

#include <fmt/format.h>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "runtime/languages.hpp"

namespace labrun {

std::optional<std::string> script_of(const Lab& lab, const Probe& probe) {
  if (probe.snippet) {
    const std::string& divider = probe.snippet->starts_after;
    std::string script;
    for (const auto line : split_lines(probe.snippet->text)) {
      if (divider.empty() || !contains(line, divider)) script.append(line).push_back('\n');
    }
    return printable(script);
  }
  std::string bytes = read_file(lab.path_of(probe), 1024 * mebibyte);
  if (contains(bytes, {"\0", 1})) return std::nullopt;
  return printable(as_plain_text(std::move(bytes), probe.file));
}

// A licence is passed over to the end of its comment or paragraph.
std::string summary_of(std::string_view script) {
  static const Regex for_tools(
      R"(^#!|^#.*coding[:=]|^# (?:shellcheck |frozen_string_literal|ruff:|mypy:|pylint:|vim:)|SPDX-|^<\?php$|^["']use strict)");
  static const Regex legal(
      R"((?i)^(?:copyright\b|\(c\)|©|licen[sc]ed?\b|all rights reserved|(?:the )?(?:mit|bsd|apache|gnu)\b.*licen[sc]e))"
      R"(|is (?:free software|hereby granted|licensed under|subject to the terms|part of)|use of this source code)");
  static const Regex opening(R"(^(?:[rR]?(?:"""|''')|#+(?:\s|$)|//+|/\*+|--\s|;+\s))");
  static const Regex decoration(R"(^\*(?:\s|$)|(?:"""|'''|\*/).*$)");
  static const Regex closing(R"("""|'''|\*/)");
  bool in_comment = false;
  bool in_licence = false;
  while (!script.empty()) {
    const std::string_view line = trim(take_until(script, '\n'));
    if (line.empty() && !in_comment) in_licence = false;
    if (line.empty() || for_tools.found_in(line)) continue;
    const std::string_view sign = in_comment ? "" : opening.find(line).value_or("");
    if (sign.empty() && !in_comment) break;
    std::string text(line.substr(sign.size()));
    const bool opens_block = sign.find_first_of("\"'*") != std::string_view::npos;
    in_comment = (in_comment || opens_block) && !closing.found_in(text);
    decoration.replace(text, "");
    in_licence = (in_licence && !opens_block) || legal.found_in(trim(text));
    if (!in_licence && trim(text).find_first_not_of("-=*#~_/") != std::string_view::npos)
      return std::string(trim(text));
    if (!in_comment && (opens_block || sign.empty())) in_licence = false;
  }
  return "";
}

std::string language_of(const Probe& probe) {
  return language_of_file(probe.file);
}

std::string command_for(const Probe& probe) {
  return printable("labrun run " + shell_quote(probe.id));
}

std::string describe(const Runtime& runtime, const Found& found) {
  const std::string told = found.told ? std::string(trim(found.told->name + " " + found.told->version)) : "";
  if (!found.facts && found.told) return found.told->name.empty() ? runtime.name + " " + told : told;
  if (!found.facts) return printable(join(runtime.build.empty() ? runtime.command : runtime.build, " "));
  // A pinned package reads as it was pinned.
  std::vector<std::string> beside;
  beside.reserve(found.packages.size() + 1);
  for (std::size_t i = 0; i < found.packages.size(); ++i)
    beside.push_back((runtime.packages[i].version.empty() ? found.packages[i] : runtime.packages[i]).text());
  if (found.told) beside.push_back(told);
  return fmt::format("{} {}{}{}", runtime.family->title, found.version(), beside.empty() ? "" : " with ",
                     join(beside));
}

}  // namespace labrun

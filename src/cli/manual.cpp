#include "cli/manual.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.hpp"
#include "cli/grammar.hpp"

namespace labrun {
namespace {

// What is typed must be printed so that it can be pasted. Text between backticks is set in bold.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  bool bold = false;
  for (const char c : text) {
    if (c == '`') {
      bold = !bold;
      out += bold ? "\\fB" : "\\fR";
    } else if (c == '\'') {
      out += "\\(aq";
    } else if (c == '\\') {
      out += "\\e";
    } else if (c == '-') {
      out += "\\-";
    } else {
      out += c == '\n' ? ' ' : c;
    }
  }
  return out;
}

std::string usage_of(const Flag& flag) {
  const std::string names = "\\fB" + roff(replace_all(flag.names, ",", ", ")) + "\\fR";
  return flag.placeholder.empty() ? names : fmt::format("{} \\fI{}\\fR", names, roff(flag.placeholder));
}

std::string entry(const std::string& term, std::string_view meaning) {
  return fmt::format(".TP\n{}\n{}.\n", term, roff(meaning));
}

// Those of most commands are described once, and the others under their command.
bool is_common(const Flag* flag) {
  const auto takes_it = [&](const CommandSpec& command) { return has(command.flags, flag); };
  return 2 * std::ranges::count_if(all_commands(), takes_it) > std::ssize(all_commands());
}

std::string section_of(const CommandSpec& command) {
  const Operands& operands = command.operands;
  std::string usage = fmt::format("{}{}", operands.placeholder, operands.most < 0 ? "..." : "");
  if (operands.least == 0 && operands.most != 0) usage = "[" + usage + "]";
  std::string out = fmt::format(".SS \"{}\"\n{}.\n", trim(fmt::format("labrun {} {}", command.name, usage)),
                                roff(command.summary));
  if (operands.most != 0) out += entry(fmt::format("\\fI{}\\fR", operands.placeholder), operands.help);
  std::vector<std::string> common;
  for (const auto* flag : command.flags) {
    if (is_common(flag)) {
      common.push_back(fmt::format("`{}`", split(flag->names, ',').back()));
    } else {
      out += entry(usage_of(*flag), flag->help);
    }
  }
  if (!common.empty()) out += fmt::format(".PP\nCommon options: {}.\n", roff(join(common)));
  out += ".PP\n.RS 4\n.EX\n";
  for (const auto& example : command.examples) {
    out += fmt::format("# {}\n{}\n", roff(example.effect), roff(example.command));
  }
  return out + ".EE\n.RE\n";
}

}  // namespace

std::string render_manual(std::string_view frame) {
  std::string commands;
  std::string options;
  std::vector<const Flag*> described;
  for (const auto& command : all_commands()) {
    commands += section_of(command);
    for (const auto* flag : command.flags) {
      if (!is_common(flag) || has(described, flag)) continue;
      described.push_back(flag);
      options += entry(usage_of(*flag), flag->help);
    }
  }
  std::string page = replace_all(frame, "@SUMMARY@", roff(program_summary));
  page = replace_all(page, "@NOTES@", roff(program_notes));
  return replace_all(replace_all(page, "@COMMANDS@\n", commands), "@OPTIONS@\n", options);
}

}  // namespace labrun

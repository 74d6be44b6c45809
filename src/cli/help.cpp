#include "cli/help.hpp"

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "cli/arguments.hpp"
#include "cli/inputs.hpp"

namespace labrun {
namespace {

bool has_probe_named_help(const Options& options) {
  try {
    return has(open_lab(options).probe_ids(), "help");
  } catch (const Error&) {
    return false;  // whoever has no lab, or a broken one, needs the help most
  }
}

}  // namespace

std::optional<std::string> requested_help(const Options& options) {
  const bool command_typed = options.command_names.empty();
  if (command_typed || options.operands.empty() || options.operands.front() != "help" ||
      has_probe_named_help(options)) {
    return std::nullopt;
  }
  std::vector<std::string> words(options.operands.begin() + 1, options.operands.end());
  if (const std::string name = join(words, " "); !words.empty() && find_command(name) == nullptr) {
    fail("unknown command \"{}\"{}", name, suggest_or_list(name, options.command_names));
  }
  words.emplace_back("--help");
  return parse_arguments(words).answer;
}

}  // namespace labrun

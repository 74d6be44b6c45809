#include "cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <ranges>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

std::vector<std::string> pieces_of(std::string_view text, char separator) {
  const auto pieces = split(text, separator);
  return {pieces.begin(), pieces.end()};
}

std::vector<std::string> command_names() {
  std::vector<std::string> names;
  for (const auto& command : all_commands()) {
    if (!contains(command.name, " ")) names.emplace_back(command.name);
  }
  return names;
}

bool takes_value(const std::string& argument) {
  return std::ranges::any_of(all_commands(), [&](const CommandSpec& command) {
    return std::ranges::any_of(command.flags, [&](const Flag* flag) {
      return !flag->placeholder.empty() && has(split(flag->names, ','), argument);
    });
  });
}

// As an unset shell variable leaves them. CLI11 would take `bless ""` for every probe, and `--json= a.sh` for
// a report to write over a.sh.
void refuse_empty_values(const std::vector<std::string>& arguments) {
  for (const auto& argument : arguments) {
    if (argument.empty()) fail("an argument is empty");
    const std::string flag = argument.substr(0, argument.size() - 1);
    if (argument.ends_with('=') && takes_value(flag)) fail("{} needs a value", flag);
  }
}

// Puts the command first, whether it was typed after flags or not at all. Returns whether it was typed.
bool put_command_first(std::vector<std::string>& arguments) {
  auto word = arguments.begin();
  while (word != arguments.end() && word->starts_with('-') && *word != "--") {
    word += takes_value(*word) && word + 1 != arguments.end() ? 2 : 1;
  }
  if (word != arguments.end() && has(command_names(), *word)) {
    const bool nested =
        word + 1 != arguments.end() &&
        has(all_commands() | std::views::transform(&CommandSpec::name), *word + " " + word[1]);
    std::rotate(arguments.begin(), word, word + (nested ? 2 : 1));
    return true;
  }
  const bool about_labrun = has(arguments, "--help") || has(arguments, "-h") || has(arguments, "--version");
  if (word != arguments.end() || !about_labrun)
    arguments.insert(arguments.begin(), word != arguments.end() ? "run" : "check");
  return false;
}

void add_flag(CLI::App& app, const Flag& flag, Options& options) {
  const std::string names(flag.names);
  const std::string help(flag.help);
  if (const auto* const on = std::get_if<bool Options::*>(&flag.target)) {
    app.add_flag_callback(names, [&options, on] { options.** on = true; }, help);
    return;
  }
  const auto store = [&flag, &options](const std::string& value) {
    const std::string_view name = split(flag.names, ',').back();
    if (const auto choices = pieces_of(flag.placeholder, '|'); choices.size() > 1 && !has(choices, value)) {
      fail("{}: unknown value \"{}\"{}", name, value, suggest_or_list(value, choices));
    }
    if (const auto* const number = std::get_if<int Options::*>(&flag.target)) {
      constexpr int most = 100'000;
      options.** number = parse_number<int>(value).value_or(-1);
      if (options.**number < flag.least || options.**number > most) {
        fail("{}: \"{}\" is not a whole number from {} to {}", name, value, flag.least, most);
      }
    } else if (const auto* const text = std::get_if<std::string Options::*>(&flag.target)) {
      options.** text = value;
    } else {
      (options.*std::get<std::vector<std::string> Options::*>(flag.target)).push_back(value);
    }
  };
  app.add_option(names)->description(help)->each(store)->take_all()->type_name(std::string(flag.placeholder));
}

std::string examples_of(const CommandSpec& command) {
  std::size_t width = 0;
  for (const auto& example : command.examples) width = std::max(width, example.command.size());
  std::string text = "Examples:";
  for (const auto& example : command.examples)
    text += fmt::format("\n  {}  # {}", pad(example.command, width), example.effect);
  return text;
}

// The text above and below is added here, since newer versions of CLI11 would wrap it again.
std::string help_of(const CLI::App& program, const CommandSpec* command) {
  const std::string usage(trim(program.help()));
  if (command != nullptr) return fmt::format("{}\n\n{}\n", usage, examples_of(*command));
  return fmt::format("{}\n{}\n\n{}\n", join(wrap(program_summary, 100), "\n"), usage, program_notes);
}

void add_command(CLI::App& program, const CommandSpec& command, Request& request) {
  const auto words = pieces_of(command.name, ' ');
  CLI::App& parent = words.size() > 1 ? *program.get_subcommand(words.front()) : program;
  CLI::App& app = *parent.add_subcommand(words.back(), std::string(command.summary));
  app.preparse_callback([&](std::size_t) { request.command = &command; });
  for (const auto* flag : command.flags) add_flag(app, *flag, request.options);
  if (command.operands.most == 0) return;
  app.add_option(replace_all(command.operands.placeholder, " ", "_"))
      ->description(std::string(command.operands.help))
      ->expected(0, -1)
      ->allow_extra_args()
      ->type_name("")
      ->take_all()
      ->each([&](const std::string& operand) { request.options.operands.push_back(operand); });
}

void check_usage(const Request& request, const std::vector<std::string>& unknown) {
  const CommandSpec& command = *request.command;
  for (const auto& argument : unknown) {
    std::vector<std::string> names;
    for (const auto* flag : command.flags)
      std::ranges::copy(pieces_of(flag->names, ','), std::back_inserter(names));
    const std::string hint = did_you_mean(argument, names);
    fail("{} does not take \"{}\"{}", command.name, argument,
         hint.empty() ? fmt::format("; see `labrun {} --help`", command.name) : hint);
  }
  const auto count = static_cast<int>(request.options.operands.size());
  if (count < command.operands.least || (command.operands.most >= 0 && count > command.operands.most)) {
    fail("{} takes {}{}, as in `{}`", command.name, command.operands.placeholder,
         command.operands.most < 0 ? "..." : "", command.examples.front().command);
  }
  if (request.options.json == "-" && request.options.junit == "-")
    fail("--json and --junit cannot both go to stdout");
}

}  // namespace

Request parse_arguments(std::vector<std::string> arguments) {
  refuse_empty_values(arguments);
  Request request;
  if (!put_command_first(arguments)) request.options.command_names = command_names();

  CLI::App program("", "labrun");
  program.set_version_flag("--version", "labrun " LABRUN_VERSION);
  program.allow_extras()->require_subcommand(0, 1);
  for (const auto& command : all_commands()) add_command(program, command, request);

  // At `--`, CLI11 leaves the subcommand and no longer takes its operands.
  const auto flags_end = std::ranges::find(arguments, "--");
  const std::vector<std::string> last_operands(flags_end + (flags_end != arguments.end() ? 1 : 0),
                                               arguments.end());
  arguments.erase(flags_end, arguments.end());

  std::ranges::reverse(arguments);
  try {
    program.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return {nullptr, {}, help_of(program, request.command)};
  } catch (const CLI::CallForVersion& version) {
    return {nullptr, {}, std::string(version.what()) + "\n"};
  } catch (const CLI::Error& error) {
    fail("{}", error.what());
  }
  std::ranges::copy(last_operands, std::back_inserter(request.options.operands));
  check_usage(request, program.remaining(true));
  return request;
}

}  // namespace labrun

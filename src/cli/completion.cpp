#include "cli/completion.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "cli/grammar.hpp"
#include "cli/inputs.hpp"

namespace labrun {
namespace {

// A command line as the shell will read it.
struct TypedLine {
  std::vector<std::string> words = {""};  // the last is the one being typed
  char open_quote = 0;
  bool ends_in_backslash = false;
};

TypedLine read_line(std::string_view text) {
  TypedLine line;
  bool in_word = false;
  for (const char c : text) {
    const bool escaped = std::exchange(line.ends_in_backslash, false);
    const bool is_gap = !escaped && line.open_quote == 0 && contains(" \t\n", {&c, 1});
    if (is_gap) {
      if (in_word) line.words.emplace_back();
    } else if (!escaped && c == '\\' && line.open_quote != '\'') {
      line.ends_in_backslash = true;
    } else if (!escaped && (line.open_quote == 0 ? c == '\'' || c == '"' : c == line.open_quote)) {
      line.open_quote = line.open_quote == 0 ? c : '\0';
    } else {
      line.words.back() += c;
    }
    in_word = !is_gap;
  }
  return line;
}

// What the words before the cursor have settled.
struct Position {
  const CommandSpec* command = nullptr;  // null until one is typed
  const Flag* awaiting = nullptr;        // the flag whose value comes next
  bool flags_ended = false;
  Options options;  // only the lab and the operands
};

const Flag* flag_with_value(std::string_view name, const CommandSpec* command) {
  for (const auto& spec : command != nullptr ? std::span(command, 1) : all_commands()) {
    for (const auto* flag : spec.flags) {
      if (!flag->placeholder.empty() && has(split(flag->names, ','), name)) return flag;
    }
  }
  return nullptr;
}

void take_word(Position& at, std::string_view word) {
  if (const Flag* flag = std::exchange(at.awaiting, nullptr)) {
    if (flag->names != "--lab") return;
    at.options.lab = word.starts_with("~/") ? home_folder() / word.substr(2) : fs::path(word);
  } else if (!at.flags_ended && word.starts_with('-')) {
    at.flags_ended = word == "--";
    const bool has_value = contains(word, "=");
    at.awaiting = flag_with_value(take_until(word, '='), at.command);
    if (has_value && at.awaiting != nullptr) take_word(at, word);
  } else {
    const CommandSpec* named =
        find_command(at.command != nullptr ? fmt::format("{} {}", at.command->name, word) : word);
    if (named != nullptr && at.options.operands.empty()) {
      at.command = named;
    } else {
      at.options.operands.emplace_back(word);
    }
  }
}

struct Candidate {
  std::string word;
  std::string_view description;
};

struct Offer {
  std::string_view kind = "words";
  std::vector<Candidate> candidates;
};

void offer_commands(Offer& offer, std::string_view parent) {
  const std::string prefix = parent.empty() ? "" : std::string(parent) + " ";
  for (const auto& command : all_commands()) {
    if (!command.name.starts_with(prefix)) continue;
    const std::string word(command.name.substr(prefix.size()));
    if (!contains(word, " ")) offer.candidates.push_back({word, command.summary});
  }
}

void offer_flags(Offer& offer, const CommandSpec& command) {
  for (const auto* flag : command.flags) {
    const std::string name(split(flag->names, ',').back());
    if (std::ranges::count(offer.candidates, name, &Candidate::word) == 0) {
      offer.candidates.push_back({name, flag->help});
    }
  }
}

// The placeholder of a flag or an operand says what kind of value it takes.
void offer_values(Offer& offer, std::string_view placeholder, const Position& at) {
  std::vector<std::string> values;
  if (placeholder == "FILE") offer.kind = "files";
  if (placeholder == "DIR") offer.kind = "folders";
  if (contains(placeholder, "|")) {
    for (const auto choice : split(placeholder, '|')) values.emplace_back(choice);
  }
  if (placeholder == "SEL" || placeholder == "NAME") {
    const bool is_run = at.command == nullptr || at.command->run == run_command;
    try {
      const auto bundled = is_run ? bundled_lab(at.options) : std::nullopt;
      const Lab lab = bundled ? load_lab(*bundled) : open_lab(at.options);
      values = placeholder == "SEL" ? lab.probe_ids() : lab.runtime_names();
    } catch (const Error&) {
      return;  // the command itself will say what is wrong with the lab
    }
  }
  for (auto& value : values) offer.candidates.push_back({std::move(value), ""});
}

Offer offer_for(Position at, const std::string& word) {
  Offer offer;
  const bool bare = at.command == nullptr && at.options.operands.empty();
  const CommandSpec& command = at.command != nullptr ? *at.command : *find_command("run");
  const bool is_flag = at.awaiting == nullptr && !at.flags_ended && word.starts_with('-');
  if (at.awaiting != nullptr) {
    offer_values(offer, at.awaiting->placeholder, at);
  } else if (is_flag && contains(word, "=")) {
    const std::string name = word.substr(0, word.find('='));
    if (const Flag* flag = flag_with_value(name, at.command)) offer_values(offer, flag->placeholder, at);
    for (auto& candidate : offer.candidates) candidate.word.insert(0, name + "=");
  } else if (is_flag) {
    offer_flags(offer, command);
    offer.candidates.push_back({"--help", "Print the help"});
    if (bare) offer_flags(offer, *find_command("check"));
    if (bare) offer.candidates.push_back({"--version", "Print the version"});
  } else if (at.command == nullptr && !bare && at.options.operands.front() == "help") {
    offer_commands(offer, join({at.options.operands.begin() + 1, at.options.operands.end()}, " "));
  } else {
    const std::size_t typed = at.options.operands.size();
    if (typed == 0) offer_commands(offer, bare ? "" : command.name);
    if (bare) offer.candidates.push_back({"help", "Print the help of labrun, or of a command"});
    const auto placeholders = split(command.operands.placeholder, ' ');
    if (command.operands.most < 0 || std::cmp_less(typed, command.operands.most)) {
      const std::string_view placeholder = placeholders[std::min(typed, placeholders.size() - 1)];
      offer_values(offer, placeholder, at);
      // A selector that begins no id may be a path.
      const auto begins = [&](const Candidate& candidate) { return candidate.word.starts_with(word); };
      if (placeholder == "SEL" && !word.empty() && std::ranges::none_of(offer.candidates, begins)) {
        offer.kind = "files";
      }
    }
  }
  std::erase_if(offer.candidates, [&](const Candidate& one) { return !one.word.starts_with(word); });
  return offer;
}

// bash inserts a completion as it is, and has its own idea of where a word starts. So it is given only what
// to append, quoted to suit what has been typed.
std::string rest_for_bash(std::string_view rest, const TypedLine& line) {
  if (line.open_quote == '\'') return replace_all(rest, "'", R"('\'')");
  const std::string_view special = line.open_quote == '"' ? R"("$\`)" : R"( !"#$&'()*;<>?[\]^`{|}~)";
  std::string quoted;
  for (const char c : rest) {
    if (contains(special, {&c, 1}) && !(quoted.empty() && line.ends_in_backslash)) quoted += '\\';
    quoted += c;
  }
  return quoted;
}

}  // namespace

std::string complete_line(std::string_view shell, std::string_view line) {
  const TypedLine typed = read_line(line);
  Position at;
  for (std::size_t i = 1; i + 1 < typed.words.size(); ++i) take_word(at, typed.words[i]);
  const Offer offer = offer_for(at, typed.words.back());

  std::string out = fmt::format("{}\n", offer.kind);
  for (const auto& [word, description] : offer.candidates) {
    if (shell == "bash") {
      out += rest_for_bash(std::string_view(word).substr(typed.words.back().size()), typed);
    } else {
      out += shell == "zsh" ? replace_all(replace_all(word, "\\", "\\\\"), ":", "\\:") : word;
      if (!description.empty()) out += fmt::format("{}{}", shell == "zsh" ? ':' : '\t', description);
    }
    out += '\n';
  }
  return out;
}

}  // namespace labrun

#include "lab/settings.hpp"

#include <array>

#include "base/error.hpp"
#include "base/signals.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

constexpr double longest_timeout = 7 * 24 * 3600;
constexpr int most_output_mebibytes = 1024;

// Gives the place to an error that does not know it.
template <typename Action>
auto at(const JsonNode& node, Action action) {
  try {
    return action();
  } catch (const Error& error) {
    node.reject(error.what());
  }
}

Regex read_regex(const JsonNode& node) {
  const std::string& pattern = node.string();
  if (pattern.empty()) node.reject("must not be empty");
  return at(node, [&] { return Regex(pattern); });
}

void check_variable(const JsonNode& node, const std::string& name) {
  if (name.empty() || contains(name, "=")) node.reject(fmt::format("\"{}\" cannot name a variable", name));
}

// The index of the one that it is.
std::size_t read_choice(const JsonNode& node, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, node.string());
  if (found == choices.end()) {
    node.reject(
        fmt::format("unknown value \"{}\"{}", node.string(), suggest_or_list(node.string(), choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::string read_reason(const JsonNode& node) {
  if (node.string().empty()) node.reject("must give a reason");
  return printable(node.string());
}

int read_exit(const JsonNode& node) {
  if (!node.is_string()) return node.integer(0, 255);
  const auto signal = signal_named(node.string());
  if (!signal)
    node.reject(fmt::format(R"("{}" is neither a number nor a signal like "SIGABRT")", node.string()));
  return -*signal;
}

fs::path read_inner_path(const JsonNode& node) {
  fs::path file = (fs::path(node.string()) / "").lexically_normal().parent_path();
  if (file.empty() || file.is_absolute() || *file.begin() == "..") {
    node.reject(fmt::format("\"{}\" must be a file or folder inside the lab", node.string()));
  }
  return file;
}

std::vector<Regex> read_regexes(const JsonNode& node) {
  std::vector<Regex> regexes;
  for (const auto& pattern : node.list()) regexes.push_back(read_regex(pattern));
  return regexes;
}

struct Reader {
  Settings& settings;

  void runtimes(const JsonNode& node) const {
    if (node.strings().empty())
      node.reject("must name at least one runtime; to leave a file out, use \"exclude\"");
    settings.runtimes = &node;
  }

  void since(const JsonNode& node) const {
    settings.since = read_version(node);
    settings.needs_version.push_back(&node);
  }

  void until(const JsonNode& node) const {
    settings.until = read_version(node);
    settings.needs_version.push_back(&node);
  }

  void skip(const JsonNode& node) const { settings.skip = read_reason(node); }
  void xfail(const JsonNode& node) const { settings.xfail = read_reason(node); }
  void skip_when(const JsonNode& node) const { settings.skip_when = read_regex(node); }

  void timeout(const JsonNode& node) const {
    settings.timeout = node.number();
    if (settings.timeout <= 0 || settings.timeout > longest_timeout) {
      node.reject(fmt::format("must be a number of seconds above 0 and up to {}", longest_timeout));
    }
  }

  void output_limit(const JsonNode& node) const {
    settings.output_limit = static_cast<std::size_t>(node.integer(1, most_output_mebibytes)) * mebibyte;
  }

  void exit(const JsonNode& node) const {
    settings.exit.clear();
    for (const auto& status : node.is_list() ? std::span(node.list()) : std::span(&node, 1)) {
      settings.exit.push_back(read_exit(status));
    }
    if (settings.exit.empty()) node.reject("must allow at least one status");
  }

  void copy(const JsonNode& node) const {
    settings.copy.clear();
    for (const auto& item : node.list()) {
      settings.copy.push_back(read_inner_path(item));
      settings.names_files.push_back(&item);
    }
  }

  void input(const JsonNode& node) const {
    settings.input = read_inner_path(node);
    settings.names_files.push_back(&node);
  }

  void workdir(const JsonNode& node) const {
    settings.copies_folder = read_choice(node, {"empty", "folder"}) == 1;
  }

  void streams(const JsonNode& node) const {
    settings.streams = static_cast<Streams>(read_choice(node, {"merged", "stdout", "separate"}));
  }

  void capture(const JsonNode& node) const {
    settings.capture.clear();
    for (const auto& glob : node.list())
      settings.capture.push_back(read_glob(glob, read_inner_path(glob).native()));
  }

  void cases(const JsonNode& node) const {
    for (const auto& one : node.members()) {
      check_name(one);
      if (const JsonNode* nested = one.find("cases")) nested->reject("a case cannot have cases");
    }
    settings.cases = node.members().empty() ? nullptr : &node;
  }

  void args(const JsonNode& node) const { settings.args = node.strings(); }

  void env(const JsonNode& node) const { read_variables(node, settings.env); }

  // A compiler that refuses a program exits with 1.
  void build_fails(const JsonNode& node) const {
    if (settings.exit == std::vector{settings.build_fails ? 1 : 0}) settings.exit = {node.boolean() ? 1 : 0};
    settings.build_fails = node.boolean();
    settings.needs_build = node.boolean() ? &node : nullptr;
  }

  void pass_env(const JsonNode& node) const {
    settings.pass_env = node.strings();
    for (const auto& name : settings.pass_env) check_variable(node, name);
  }

  void masks(const JsonNode& node) const {
    node.allow_only(mask_names(), "mask");
    for (const auto& mask : node.members()) {
      const MaskSet bit = mask_named(mask.key());
      const bool numbered =
          mask.key() == "address" && mask.is_string() && read_choice(mask, {"numbered"}) == 0;
      if (mask.key() == "address") settings.rules.numbers_addresses = numbered;
      settings.rules.masks =
          numbered || mask.boolean() ? settings.rules.masks | bit : settings.rules.masks & ~bit;
      settings.chosen_masks |= bit;
    }
  }

  void replace(const JsonNode& node) const {
    settings.rules.replace.clear();
    for (const auto& rule : node.list()) {
      rule.allow_only({"match", "with"});
      const JsonNode* match = rule.find("match");
      const JsonNode* with = rule.find("with");
      if (match == nullptr || with == nullptr) rule.reject(R"(needs both "match" and "with")");
      const Replacement replacement{read_regex(*match), with->string()};
      if (contains(replacement.with, "\n") || printable(replacement.with) != replacement.with) {
        with->reject("must be one line, with no control characters");
      }
      // \C matches one byte, so it could cut a character in two.
      if (contains(replace_all(match->string(), R"(\\)", ""), R"(\C)"))
        match->reject(R"(\C is not supported)");
      at(*with, [&] { replacement.match.check_rewrite(replacement.with); });
      settings.rules.replace.push_back(replacement);
    }
  }

  void unordered(const JsonNode& node) const { settings.rules.unordered = read_regexes(node); }

  void sets(const JsonNode& node) const {
    static const Regex bracket(R"(\\[][{}()]$)");
    settings.rules.sets = read_regexes(node);
    for (const auto& pattern : node.list()) {
      if (!bracket.found_in(pattern.string()))
        pattern.reject(R"(must end with a bracket of the set, as in "^seen \\{")");
    }
  }

  void whole_lines(const JsonNode& node) const { settings.whole_lines = node.boolean(); }
  void serial(const JsonNode& node) const { settings.serial = node.boolean(); }
  void clock(const JsonNode& node) const {
    settings.clock = static_cast<ClockKind>(read_choice(node, {"real", "fast"}));
  }
  void start(const JsonNode& node) const { settings.starts_warm = read_choice(node, {"plain", "warm"}) == 1; }
};

struct Key {
  std::string_view name;
  void (Reader::*read)(const JsonNode&) const;
};

constexpr std::array keys = {
    Key{"runtimes", &Reader::runtimes},
    Key{"since", &Reader::since},
    Key{"timeout", &Reader::timeout},
    Key{"output_limit", &Reader::output_limit},
    Key{"exit", &Reader::exit},
    Key{"copy", &Reader::copy},
    Key{"cases", &Reader::cases},
    Key{"args", &Reader::args},
    Key{"env", &Reader::env},
    Key{"pass_env", &Reader::pass_env},
    Key{"masks", &Reader::masks},
    Key{"replace", &Reader::replace},
    Key{"unordered", &Reader::unordered},
    Key{"serial", &Reader::serial},
    Key{"clock", &Reader::clock},
    Key{"start", &Reader::start},
    Key{"until", &Reader::until},
    Key{"skip", &Reader::skip},
    Key{"skip_when", &Reader::skip_when},
    Key{"xfail", &Reader::xfail},
    Key{"stdin", &Reader::input},
    Key{"workdir", &Reader::workdir},
    Key{"streams", &Reader::streams},
    Key{"capture", &Reader::capture},
    Key{"sets", &Reader::sets},
    Key{"whole_lines", &Reader::whole_lines},
    Key{"build_fails", &Reader::build_fails},
};

}  // namespace

void apply_settings(const JsonNode& object, Settings& settings) {
  static const std::vector<std::string> names = setting_names();
  object.allow_only(names, "setting");
  const Reader reader{settings};
  for (const auto& member : object.members()) {
    (reader.*std::ranges::find(keys, member.key(), &Key::name)->read)(member);
  }
}

std::string exit_setting(const std::vector<int>& exits) {
  std::vector<std::string> values;
  values.reserve(exits.size());
  for (const int exit : exits)
    values.push_back(exit < 0 ? json_string(signal_name(-exit)) : std::to_string(exit));
  return values.size() == 1 ? values.front() : "[" + join(values) + "]";
}

std::vector<std::string> setting_names() {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const auto& key : keys) names.emplace_back(key.name);
  return names;
}

Version read_version(const JsonNode& node) {
  const auto version = Version::parse(node.string());
  if (!version || version->parts.size() > 3)
    node.reject(fmt::format(R"("{}" is not a version like "3.13" or "3.13.7")", node.string()));
  return *version;
}

void read_variables(const JsonNode& object, std::map<std::string, std::string>& variables) {
  for (const auto& variable : object.members()) {
    check_variable(variable, variable.key());
    variables[variable.key()] = variable.string();
  }
}

void add_default_masks(const std::vector<std::string_view>& masks, Settings& settings) {
  for (const auto name : masks) settings.rules.masks |= mask_named(name) & ~settings.chosen_masks;
}

Regex read_glob(const JsonNode& node, std::string_view glob) {
  if (glob.starts_with("./")) glob.remove_prefix(2);
  if (glob.ends_with('/')) glob.remove_suffix(1);
  return at(node, [&] { return Regex::from_glob(glob); });
}

void check_name(const JsonNode& member) {
  constexpr std::size_t longest = 100;
  const std::string& name = member.key();
  if (name.empty() || name.size() > longest || name.starts_with('.') || printable(name) != name ||
      name.find_first_of("/\\@\t\n") != std::string::npos) {
    member.reject(
        fmt::format("\"{}\" cannot be a name: it must be 1 to {} bytes, with no /, \\, @, control character "
                    "or leading dot",
                    name, longest));
  }
}

}  // namespace labrun

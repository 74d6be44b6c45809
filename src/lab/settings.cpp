#include "lab/settings.hpp"

#include <array>

#include "base/error.hpp"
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

struct Reader {
  const fs::path& lab_root;
  Settings& settings;

  void runtimes(const JsonNode& node) const {
    if (node.strings().empty())
      node.reject("must name at least one runtime; to leave a file out, use \"exclude\"");
    settings.runtimes = &node;
  }

  void since(const JsonNode& node) const { settings.since = read_version(node); }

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
      settings.exit.push_back(status.integer(0, 255));
    }
    if (settings.exit.empty()) node.reject("must allow at least one status");
  }

  void copy(const JsonNode& node) const {
    settings.copy.clear();
    for (const auto& item : node.list()) {
      const fs::path file = (fs::path(item.string()) / "").lexically_normal().parent_path();
      if (file.empty() || file.is_absolute() || *file.begin() == "..") {
        item.reject(fmt::format("\"{}\" must be a file or folder inside the lab", item.string()));
      }
      if (std::error_code ignored; !fs::exists(lab_root / file, ignored)) {
        item.reject(
            fmt::format("the lab has no \"{}\"; paths start at the folder of lab.json", item.string()));
      }
      settings.copy.push_back(file);
    }
  }

  void cases(const JsonNode& node) const {
    for (const auto& one : node.members()) {
      check_name(one);
      if (const JsonNode* nested = one.find("cases")) nested->reject("a case cannot have cases");
    }
    settings.cases = node.members().empty() ? nullptr : &node;
  }

  void args(const JsonNode& node) const { settings.args = node.strings(); }

  void env(const JsonNode& node) const {
    for (const auto& variable : node.members()) {
      check_variable(variable, variable.key());
      settings.env[variable.key()] = variable.string();
    }
  }

  void pass_env(const JsonNode& node) const {
    settings.pass_env = node.strings();
    for (const auto& name : settings.pass_env) check_variable(node, name);
  }

  void masks(const JsonNode& node) const {
    node.allow_only(mask_names(), "mask");
    for (const auto& mask : node.members()) {
      settings.rules.masks &= static_cast<MaskSet>(~mask_named(mask.key()));
      if (mask.boolean()) settings.rules.masks |= mask_named(mask.key());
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

  void unordered(const JsonNode& node) const {
    settings.rules.unordered.clear();
    for (const auto& pattern : node.list()) settings.rules.unordered.push_back(read_regex(pattern));
  }

  void serial(const JsonNode& node) const { settings.serial = node.boolean(); }

  void clock(const JsonNode& node) const {
    const std::vector<std::string> clocks = {"real", "fast"};
    if (!has(clocks, node.string())) {
      node.reject(
          fmt::format("unknown clock \"{}\"{}", node.string(), suggest_or_list(node.string(), clocks)));
    }
    settings.clock = node.string() == "fast" ? ClockKind::fast : ClockKind::real;
  }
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
};

}  // namespace

void apply_settings(const JsonNode& object, const fs::path& lab_root, Settings& settings) {
  static const std::vector<std::string> names = setting_names();
  object.allow_only(names, "setting");
  const Reader reader{lab_root, settings};
  for (const auto& member : object.members()) {
    (reader.*std::ranges::find(keys, member.key(), &Key::name)->read)(member);
  }
}

std::vector<std::string> setting_names() {
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const auto& key : keys) names.emplace_back(key.name);
  return names;
}

Version read_version(const JsonNode& node) {
  const auto version = Version::parse(node.string());
  if (!version) node.reject(fmt::format(R"("{}" is not a version like "3.13" or "3.13.7")", node.string()));
  return *version;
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

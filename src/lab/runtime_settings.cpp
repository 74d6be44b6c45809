#include "lab/runtime_settings.hpp"

#include <fmt/format.h>

#include "lab/settings.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

std::vector<std::string> read_command(const JsonNode& node) {
  if (!node.is_list())
    node.reject(R"(must be a list of arguments, like ["node", "{file}"], not a shell string)");
  auto command = node.strings();
  if (command.empty() || command[0].empty()) node.reject("must name a program");
  return command;
}

std::vector<std::string> read_packages(const JsonNode& node) {
  static const Regex package(R"(^[A-Za-z0-9][\w.-]*(?:==\d[\w.]*)?$)");
  for (const auto& item : node.list()) {
    if (!package.found_in(item.string())) {
      item.reject(fmt::format(R"("{}" is not like "trio" or "trio==0.33.0")", item.string()));
    }
  }
  return node.strings();
}

std::vector<std::string> family_names() {
  std::vector<std::string> names;
  for (const auto& family : all_families()) names.emplace_back(family.name);
  return names;
}

Runtime read_runtime(const JsonNode& node) {
  check_name(node);
  node.allow_only(runtime_keys());
  std::vector<const JsonNode*> kinds;
  for (const auto& member : node.members()) {
    if (member.key() == "command" || find_family(member.key()) != nullptr) kinds.push_back(&member);
  }
  if (kinds.size() != 1) node.reject(fmt::format(R"(needs either "command" or one of {})", join(family_names())));

  const Family* const family = find_family(kinds[0]->key());
  Runtime runtime = family != nullptr ? runtime_of(*family, read_version(*kinds[0])) : Runtime();
  runtime.name = node.key();
  runtime.place = node.place();
  for (const auto& member : node.members()) {
    if ((member.key() == "path" || member.key() == "packages") && family == nullptr) {
      member.reject("belongs to a runtime of a family: " + join(family_names()));
    }
    if (member.key() == "path") runtime.path = member.string();
    if (member.key() == "packages") runtime.packages = read_packages(member);
    if (member.key() == "command") runtime.command = read_command(member);
    if (member.key() == "prepare") runtime.prepare = read_command(member);
    if (member.key() != "files") continue;
    runtime.files.clear();
    for (const auto& glob : member.list()) runtime.files.push_back(read_glob(glob, glob.string()));
  }
  if (runtime.files.empty()) node.reject(R"(needs "files" to say which probes it takes, like ["*.js"])");
  return runtime;
}

}  // namespace

std::vector<Runtime> read_runtimes(const JsonNode& object) {
  constexpr std::size_t most_runtimes = 1000;
  if (object.members().size() > most_runtimes) object.reject(fmt::format("the limit is {}", most_runtimes));
  std::vector<Runtime> runtimes;
  for (const auto& member : object.members()) runtimes.push_back(read_runtime(member));
  return runtimes;
}

std::vector<std::string> runtime_keys() {
  std::vector<std::string> keys = family_names();
  keys.insert(keys.end(), {"path", "packages", "command", "files", "prepare"});
  return keys;
}

}  // namespace labrun

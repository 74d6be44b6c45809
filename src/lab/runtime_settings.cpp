#include "lab/runtime_settings.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/strings.hpp"
#include "lab/settings.hpp"

namespace labrun {
namespace {

std::vector<std::string> read_command(const JsonNode& node) {
  if (!node.is_list())
    node.reject(R"(must be a list of arguments, like ["node", "{file}"], not a shell string)");
  auto command = node.strings();
  if (command.empty() || command[0].empty()) node.reject("must name a program");
  return command;
}

std::vector<Package> read_packages(const JsonNode& node) {
  static const Regex form(R"(^[A-Za-z0-9][\w.-]*(?:==\d[\w.]*)?$)");
  std::vector<Package> packages;
  for (const auto& item : node.list()) {
    if (!form.found_in(item.string())) {
      item.reject(fmt::format(R"("{}" is not like "trio" or "trio==0.33.0")", item.string()));
    }
    packages.push_back(Package::parse(item.string()));
  }
  return packages;
}

bool mentions(const std::vector<std::string>& words, std::string_view placeholder) {
  return std::ranges::any_of(words, [&](const std::string& word) { return contains(word, placeholder); });
}

// With what its family gives it, or empty.
Runtime read_kind(const JsonNode& node) {
  std::vector<const JsonNode*> kinds;
  for (const auto& member : node.members()) {
    if (member.key() == "command" || find_family(member.key()) != nullptr) kinds.push_back(&member);
  }
  if (kinds.empty() && node.find("build") != nullptr) return {.command = {"{out}"}};
  if (kinds.size() != 1)
    node.reject(fmt::format(R"(needs either "command", "build", or one of {})", join(family_names())));
  const Family* const family = find_family(kinds[0]->key());
  if (family == nullptr) return {.command = read_command(*kinds[0])};
  return runtime_of(*family,
                    kinds[0]->string() == "any" ? std::nullopt : std::optional(read_version(*kinds[0])));
}

void read_build(const JsonNode& node, Runtime& runtime) {
  runtime.build = read_command(node);
  if (!mentions(runtime.build, "{out}")) node.reject("must write to {out}, which is what is then run");
  // An interpreter runs what was built in place of the source.
  if (runtime.family != nullptr)
    std::ranges::replace(runtime.command, std::string("{file}"), std::string("{out}"));
  if (!mentions(runtime.command, "{out}")) node.reject(R"(can have no effect, since "command" has no {out})");
}

Runtime read_runtime(const JsonNode& node) {
  check_name(node);
  node.allow_only(runtime_keys());
  Runtime runtime = read_kind(node);
  runtime.name = node.key();
  runtime.place = node.place();
  for (const auto& member : node.members()) {
    const std::string& key = member.key();
    if ((key == "path" || key == "packages" || key == "flags") && runtime.family == nullptr) {
      member.reject("belongs to a runtime of a family: " + join(family_names()));
    }
    if (key == "path") runtime.path = member.string();
    if (key == "packages") runtime.packages = read_packages(member);
    if (key == "flags") runtime.flags = member.strings();
    if (key == "env") read_variables(member, runtime.env);
    if (key == "build") read_build(member, runtime);
    if (key == "version") runtime.version_command = read_command(member);
    if (key == "prepare") runtime.prepare = read_command(member);
    if (key != "files") continue;
    runtime.files.clear();
    for (const auto& glob : member.list()) runtime.files.push_back(read_glob(glob, glob.string()));
  }
  if (!runtime.flags.empty() && !has(runtime.command, "{flags}") && !has(runtime.build, "{flags}"))
    node.find("flags")->reject(R"(can have no effect, since "build" has no word {flags})");
  if (runtime.build.empty() && mentions(runtime.command, "{out}"))
    node.find("command")->reject(R"(has {out}, but there is no "build" to make it)");
  if (runtime.files.empty()) node.reject(R"(needs "files" to say which probes it takes, like ["*.js"])");
  return runtime;
}

InstallerKind read_installer(const JsonNode* node) {
  if (node == nullptr) return InstallerKind::any;
  if (node->string() != "conda" && node->string() != "uv") node->reject(R"(must be "conda" or "uv")");
  return node->string() == "uv" ? InstallerKind::uv : InstallerKind::conda;
}

}  // namespace

std::vector<Runtime> read_runtimes(const JsonNode& lab) {
  constexpr std::size_t most_runtimes = 1000;
  std::vector<Runtime> runtimes;
  if (const JsonNode* object = lab.find("runtimes")) {
    if (object->members().size() > most_runtimes)
      object->reject(fmt::format("the limit is {}", most_runtimes));
    for (const auto& member : object->members()) runtimes.push_back(read_runtime(member));
  }
  if (runtimes.empty()) runtimes = built_in_runtimes();
  for (auto& runtime : runtimes) runtime.installer = read_installer(lab.find("installer"));
  return runtimes;
}

std::vector<std::string> runtime_keys() {
  std::vector<std::string> keys = family_names();
  keys.insert(keys.end(),
              {"path", "packages", "flags", "env", "command", "build", "version", "files", "prepare"});
  return keys;
}

}  // namespace labrun

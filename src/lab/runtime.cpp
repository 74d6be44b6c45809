#include "lab/runtime.hpp"

#include <fmt/format.h>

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

std::vector<std::string> read_packages(const JsonNode& node) {
  static const Regex package(R"(^[A-Za-z0-9][\w.-]*(?:==\d[\w.]*)?$)");
  for (const auto& item : node.list()) {
    if (!package.found_in(item.string())) {
      item.reject(fmt::format(R"("{}" is not like "trio" or "trio==0.33.0")", item.string()));
    }
  }
  return node.strings();
}

Runtime read_runtime(const JsonNode& node) {
  check_name(node);
  node.allow_only(runtime_keys());
  const JsonNode* python = node.find("python");
  const JsonNode* command = node.find("command");
  if ((python == nullptr) == (command == nullptr)) node.reject(R"(needs either "python" or "command")");

  Runtime runtime = python != nullptr ? python_runtime(read_version(*python)) : Runtime();
  runtime.name = node.key();
  runtime.place = node.place();
  for (const auto& member : node.members()) {
    if ((member.key() == "path" || member.key() == "packages") && python == nullptr) {
      member.reject(R"(belongs to a "python" runtime)");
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

Runtime command_runtime(const std::string& name, std::vector<std::string> command, std::string_view glob) {
  Runtime runtime;
  runtime.name = name;
  runtime.command = std::move(command);
  if (!glob.empty()) runtime.files = {Regex::from_glob(glob)};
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
  return {"python", "path", "packages", "command", "files", "prepare"};
}

std::vector<Runtime> built_in_runtimes() {
  return {python_runtime(std::nullopt), command_runtime("sh", {"sh", "{file}"}, "**.sh"),
          command_runtime("node", {"node", "{file}"}, "**.js"), command_runtime("exec", {"{file}"}, "")};
}

Runtime python_runtime(std::optional<Version> version) {
  Runtime runtime = command_runtime(version ? version->text() : "python3", {"python3", "{file}"}, "**.py");
  runtime.is_python = true;
  runtime.python = version;
  return runtime;
}

}  // namespace labrun

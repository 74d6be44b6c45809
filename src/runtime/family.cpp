#include "runtime/family.hpp"

#include <algorithm>

#include "runtime/python.hpp"
#include "runtime/runtime.hpp"

namespace labrun {
namespace {

Runtime bare_runtime(const std::string& name, std::vector<std::string> command, std::string_view glob) {
  Runtime runtime{.name = name, .command = std::move(command)};
  if (!glob.empty()) runtime.files = {Regex::from_glob(glob)};
  return runtime;
}

}  // namespace

std::span<const Family> all_families() {
  static const std::vector<Family> families = {python_family()};
  return families;
}

const Family* find_family(std::string_view name) {
  const auto found = std::ranges::find(all_families(), name, &Family::name);
  return found != all_families().end() ? &*found : nullptr;
}

Runtime runtime_of(const Family& family, std::optional<Version> version) {
  const std::string program(family.programs.front());
  Runtime runtime{.name = version ? version->text() : program,
                  .family = &family,
                  .version = version,
                  .command = {program, "{file}"}};
  for (const auto glob : family.files) runtime.files.push_back(Regex::from_glob(glob));
  return runtime;
}

std::vector<Runtime> built_in_runtimes() {
  Runtime shell = bare_runtime("sh", {"sh", "{file}"}, "**.sh");
  shell.obeys_first_line = true;
  return {runtime_of(*find_family("python"), std::nullopt), shell,
          bare_runtime("node", {"node", "{file}"}, "**.js"), bare_runtime("exec", {"{file}"}, "")};
}

}  // namespace labrun

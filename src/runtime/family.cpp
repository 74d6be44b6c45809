#include "runtime/family.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "runtime/compiled.hpp"
#include "runtime/interpreted.hpp"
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
  static const std::vector<Family> families = {python_family(), node_family(), ruby_family(),
                                               perl_family(),   php_family(),  go_family(),
                                               rust_family(),   gcc_family(),  clang_family()};
  return families;
}

std::vector<std::string> family_names() {
  std::vector<std::string> names;
  for (const auto& family : all_families()) names.emplace_back(family.name);
  return names;
}

const Family* find_family(std::string_view name) {
  const auto found = std::ranges::find(all_families(), name, &Family::name);
  return found != all_families().end() ? &*found : nullptr;
}

fs::path folder_with_file(std::string_view folder, std::string_view name, std::string_view content) {
  const fs::path file = cache_home() / "labrun" / folder / name;
  if (read_file_or_empty(file) != content) replace_file(file, content);
  return file.parent_path();
}

void add_to_search_path(Variables& variables, const std::string& name, const fs::path& folder, bool first) {
  if (contains(folder.native(), ":"))
    fail("{} cannot name {}, which has a colon in it", name, folder.string());
  std::string& path = variables[name];
  const std::string separator = path.empty() ? "" : ":";
  path = first ? folder.string() + separator + path : path + separator + folder.string();
}

// Node is a bare command here, so that the goldens of a lab with no settings hold no more masks than
// in 1.0.0.
std::vector<Runtime> built_in_runtimes() {
  Runtime shell = bare_runtime("sh", {"sh", "{file}"}, "**.sh");
  shell.obeys_first_line = true;
  return {runtime_of(*find_family("python"), std::nullopt), shell,
          bare_runtime("node", {"node", "{file}"}, "**.js"), bare_runtime("exec", {"{file}"}, "")};
}

}  // namespace labrun

#include "runtime/places.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/strings.hpp"

namespace labrun {
namespace {

fs::path installs_folder() {
  return data_home() / "labrun/runtimes";
}

fs::path variable_or(const char* name, const fs::path& standard) {
  const fs::path value = environment_variable(name);
  return value.empty() ? standard : value;
}

// What follows the version in the name of an install's folder.
std::string packages_part(const Runtime& runtime) {
  constexpr std::size_t longest = 120;
  std::string part;
  const auto packages = texts_of(runtime.packages);
  for (const auto& package : std::set(packages.begin(), packages.end())) {
    part += "+" + replace_all(package, "==", "-");
  }
  if (part.size() <= longest) return part;
  return fmt::format("{}+{:016x}", part.substr(0, longest / 2), std::hash<std::string>()(part));
}

// An install with other packages would lend the runtime what it did not ask for.
void add_own_installs(const Runtime& runtime, std::vector<fs::path>& folders) {
  for (const auto& install : list_folder(installs_folder())) {
    const std::string name = install.filename();
    std::error_code ignored;
    if (name.starts_with(
            fmt::format("{}-{}", runtime.family->name, runtime.family->series_of(*runtime.version).text())) &&
        name.substr(std::min(name.find('+'), name.size())) == packages_part(runtime) &&
        fs::exists(completion_mark(install), ignored)) {
      folders.push_back(install / "bin");
    }
  }
}

void add_shelf(const Shelf& shelf, std::vector<fs::path>& folders) {
  fs::path root = replace_all(shelf.root, "{data}", data_home().native());
  if (shelf.root.starts_with("~/")) root = home_folder() / shelf.root.substr(2);
  if (shelf.variable != nullptr) root = variable_or(shelf.variable, root);
  const std::size_t star = shelf.folders.find('*');
  const fs::path start = root / shelf.folders.substr(0, star);
  if (star == std::string_view::npos) return folders.push_back(start);
  for (const auto& entry : list_folder(start.parent_path())) {
    if (entry.native().starts_with(start.native())) folders.push_back(entry / shelf.folders.substr(star + 2));
  }
}

void add_other_tools_installs(const Family& family, std::vector<fs::path>& folders) {
  for (const auto& shelf : family.shelves) add_shelf(shelf, folders);
  const std::string installs = fmt::format("installs/{}/*/bin", family.name);
  add_shelf({"ASDF_DATA_DIR", "~/.asdf", installs}, folders);
  add_shelf({"MISE_DATA_DIR", "{data}/mise", installs}, folders);

  const fs::path home = home_folder();
  std::vector<fs::path> collections;
  for (const char* list : {"CONDA_ENVS_PATH", "CONDA_ENVS_DIRS"}) {
    std::ranges::copy(search_folders(environment_variable(list)), std::back_inserter(collections));
  }
  for (const auto& conda : {variable_or("MAMBA_ROOT_PREFIX", home / "micromamba"), data_home() / "mamba",
                            home / ".conda", home / "miniforge3", home / "miniconda3", home / "anaconda3"}) {
    folders.push_back(conda / "bin");
    collections.push_back(conda / "envs");
  }
  for (const auto& collection : collections) {
    for (const auto& prefix : list_folder(collection)) folders.push_back(prefix / "bin");
  }
}

}  // namespace

fs::path install_folder(const Runtime& runtime) {
  return installs_folder() /
         fmt::format("{}-{}{}", runtime.family->name, runtime.version->text(), packages_part(runtime));
}

fs::path completion_mark(const fs::path& install_folder) {
  return install_folder / ".labrun-complete";
}

// A name is only a reason to ask: a folder's program is skipped if it is a link to another series' name.
std::vector<fs::path> candidates_for(const Runtime& runtime, std::string_view path) {
  static const Regex names_a_series(R"(^[a-z]+\d\.\d+$)");
  const Family& family = *runtime.family;
  std::vector<fs::path> folders;
  add_own_installs(runtime, folders);
  std::ranges::copy(search_folders(path), std::back_inserter(folders));
  add_other_tools_installs(family, folders);

  const Version series = family.series_of(*runtime.version);
  const std::string series_name = replace_all(family.numbered_program, "{}", series.text());
  std::vector<fs::path> candidates;
  for (const auto& folder : folders) {
    fs::path program = folder / series_name;
    if (series_name.empty() || !is_executable(program)) {
      program = folder / family.programs.front();
      std::error_code ignored;
      const std::string target = is_executable(program) ? fs::canonical(program, ignored).filename() : "";
      const bool is_other_series =
          series.parts.size() == 2 && target != series_name && names_a_series.found_in(target);
      if (target.empty() || is_other_series) continue;
    }
    if (!is_shim(family, program) && !has(candidates, program)) candidates.push_back(program);
  }
  return candidates;
}

bool is_system_prefix(const fs::path& prefix) {
  return prefix == "/" || prefix == "/usr" || prefix == "/usr/local" || prefix == home_folder() / ".local";
}

}  // namespace labrun

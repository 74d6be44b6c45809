// What labrun takes from its surroundings: variables, its own folders, and the files installed with it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace labrun {

// Empty if unset.
std::string environment_variable(const char* name);

using Variables = std::map<std::string, std::string>;
Variables own_variables();

// As NAME=value.
std::vector<std::string> environment_of(const Variables& variables);
inline std::vector<std::string> whole_environment() {
  return environment_of(own_variables());
}

bool under_ci();

fs::path home_folder();

// The XDG base folders. labrun keeps its files in `labrun/` below each.
fs::path data_home();
fs::path cache_home();
fs::path state_home();

std::vector<fs::path> search_folders(std::string_view path = environment_variable("PATH"));
bool is_executable(const fs::path& file);
bool is_script(const fs::path& program);  // it starts with #!
std::optional<fs::path> find_program(std::string_view name,
                                     std::string_view path = environment_variable("PATH"));

// A file that comes with labrun, given its place relative to the program's folder in a build tree and in an
// installation.
std::optional<fs::path> find_bundled(std::string_view when_built, std::string_view when_installed);

}  // namespace labrun

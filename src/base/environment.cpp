#include "base/environment.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>

#include "base/strings.hpp"

namespace labrun {
namespace {

fs::path base_folder(const char* variable, std::string_view below_home) {
  const fs::path chosen = environment_variable(variable);
  return chosen.is_absolute() ? chosen : home_folder() / below_home;
}

}  // namespace

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Variables own_variables() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string_view value = *entry;
    const std::string_view name = take_until(value, '=');
    variables.emplace(name, value);
  }
  return variables;
}

std::vector<std::string> environment_of(const Variables& variables) {
  std::vector<std::string> environment;
  environment.reserve(variables.size());
  for (const auto& [name, value] : variables) environment.emplace_back(name).append("=").append(value);
  return environment;
}

bool under_ci() {
  const std::string value = environment_variable("CI");
  return !value.empty() && value != "0" && value != "false";
}

fs::path home_folder() {
  const fs::path home = environment_variable("HOME");
  return home.is_absolute() ? home : "/nonexistent";
}

fs::path data_home() {
  return base_folder("XDG_DATA_HOME", ".local/share");
}

fs::path cache_home() {
  return base_folder("XDG_CACHE_HOME", ".cache");
}

fs::path state_home() {
  return base_folder("XDG_STATE_HOME", ".local/state");
}

std::vector<fs::path> search_folders(std::string_view path) {
  std::vector<fs::path> folders;
  for (const auto folder : split(path, ':')) {
    if (!folder.empty()) folders.push_back(fs::absolute(folder));
  }
  return folders;
}

bool is_executable(const fs::path& file) {
  std::error_code ignored;
  return ::access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file, ignored);
}

bool is_script(const fs::path& program) {
  std::array<char, 2> start{};
  std::ifstream(program).read(start.data(), start.size());
  return start == std::array{'#', '!'};
}

std::optional<fs::path> find_program(std::string_view name, std::string_view path) {
  for (const auto& folder : search_folders(path)) {
    if (fs::path file = folder / name; is_executable(file)) return file;
  }
  return std::nullopt;
}

std::optional<fs::path> find_bundled(std::string_view when_built, std::string_view when_installed) {
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  for (const auto relative : {when_installed, when_built}) {
    std::error_code error;
    if (fs::path file = fs::canonical(folder / relative, error); !error) return file;
  }
  return std::nullopt;
}

}  // namespace labrun

#include "base/walk.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

struct Walk {
  const std::function<bool(const std::string&, bool)>& wanted;
  std::vector<fs::path> open_folders;
  std::vector<std::string> files;

  void visit(const fs::path& folder, const std::string& prefix) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (error == std::errc::no_such_file_or_directory || has(open_folders, real)) return;
    open_folders.push_back(real);
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      std::string path = prefix + std::string(name_in(entry->path().native()));
      std::error_code dangling;
      const bool is_folder = entry->is_directory(dangling);
      if (!wanted(path, is_folder)) continue;
      if (is_folder) {
        visit(entry->path(), path + "/");
      } else {
        files.push_back(std::move(path));
      }
    }
    if (error) fail("cannot read the folder {}: {}", folder.string(), error.message());
    open_folders.pop_back();
  }
};

}  // namespace

std::vector<std::string> walk_files(const fs::path& folder,
                                    const std::function<bool(const std::string&, bool)>& wanted) {
  Walk walk{wanted, {}, {}};
  walk.visit(folder, "");
  std::ranges::sort(walk.files);
  return std::move(walk.files);
}

std::optional<std::string_view> generated_folder(const fs::path& folder) {
  constexpr std::array<std::pair<const char*, std::string_view>, 4> marks = {{
      {"pyvenv.cfg", "a virtual environment"},
      {"conda-meta", "a conda environment"},
      {"CMakeCache.txt", "a build folder"},
      {"CACHEDIR.TAG", "a cache"},
  }};
  const std::string_view name = name_in(folder.native());
  if (name == "node_modules" || name == "site-packages") return "dependencies";
  for (const auto& [mark, kind] : marks) {
    if (std::error_code ignored; fs::exists(fs::symlink_status(folder / mark, ignored))) return kind;
  }
  return std::nullopt;
}

std::string_view name_in(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view without_extension(std::string_view path) {
  const std::string_view name = name_in(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? path : path.substr(0, path.size() - name.size() + dot);
}

}  // namespace labrun

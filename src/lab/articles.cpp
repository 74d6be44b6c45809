#include "lab/articles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "lab/json_node.hpp"

namespace labrun {
namespace {

// Walks no further than the glob can reach. As in a shell, a wildcard does not match a leading dot.
std::vector<fs::path> files_matching(const fs::path& root, std::string_view glob) {
  const std::string_view fixed = glob.substr(0, glob.substr(0, glob.find_first_of("*?[")).rfind('/') + 1);
  const std::string_view rest = glob.substr(fixed.size());
  const fs::path folder = root / fixed;
  const Regex pattern = Regex::from_glob(rest);
  const auto names = walk_files(folder, [&](const std::string& path, bool is_folder) {
    if (name_in(path).starts_with('.') && !rest.starts_with('.')) return false;
    if (!is_folder) return pattern.found_in(path);
    return contains(rest, "**") || std::ranges::count(path, '/') < std::ranges::count(rest, '/');
  });
  std::vector<fs::path> files(names.size());
  std::ranges::transform(names, files.begin(), [&](const std::string& name) { return folder / name; });
  return files;
}

}  // namespace

std::vector<fs::path> find_articles(const Lab& lab, EmptyGlob empty) {
  static const std::vector<std::string> standard = {"records/*.md", "records/*.mdx", "records/*.rst"};
  const JsonNode* node = lab.json->find("records");
  std::vector<fs::path> files;
  for (const auto& glob : node != nullptr ? lab.records : standard) {
    const auto found = files_matching(lab.root, glob);
    if (found.empty() && node != nullptr && empty == EmptyGlob::refused)
      node->reject(fmt::format("\"{}\" matches no file", glob));
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

std::string article_name(const Lab& lab, const fs::path& file) {
  return lab.relative(fs::canonical(fs::absolute(file).parent_path()) / file.filename());
}

}  // namespace labrun

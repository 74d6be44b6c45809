#include "lab/articles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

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

// Hugo builds what is in the folder `content` beside its settings.
bool is_built_by_hugo(const fs::path& file) {
  static const Regex settings(R"(^(?:(?:hugo|config)\.(?:toml|ya?ml|json)|config)$)");
  const auto is_settings = [](const fs::path& path) { return settings.found_in(path.filename().native()); };
  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() == "content" && std::ranges::any_of(list_folder(folder.parent_path()), is_settings))
      return true;
  }
  return false;
}

// It leads back to the file from the lab, and is that of a link rather than of its target.
std::string article_name(const Lab& lab, const fs::path& file) {
  return lab.relative(fs::canonical(fs::absolute(file).parent_path()) / file.filename());
}

}  // namespace

std::vector<fs::path> find_articles(const Lab& lab, EmptyGlob empty) {
  static const std::vector<std::string> standard = {"records/*.[mM][dD]", "records/*.[mM][dD][xX]",
                                                    "records/*.[rR][sS][tT]"};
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

std::vector<Article> read_articles(const Lab& lab, const std::vector<fs::path>& files) {
  std::vector<Article> articles;
  std::set<fs::path> seen;
  for (const auto& file : files) {
    std::string text = read_file(file, article_limit);
    if (!seen.insert(fs::canonical(file)).second) continue;
    articles.push_back(parse_article(article_name(lab, file), std::move(text)));
    if (!is_built_by_hugo((lab.root / articles.back().name).lexically_normal())) continue;
    for (Region& region : articles.back().regions) region.around.in_hugo = true;
  }
  return articles;
}

}  // namespace labrun

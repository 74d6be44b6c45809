#include "record/article_files.hpp"

#include <algorithm>
#include <set>

#include "base/regex.hpp"
#include "golden/gate.hpp"

namespace labrun {
namespace {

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

}  // namespace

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

void save_articles(const Lab& lab, const std::vector<Article>& articles,
                   const std::vector<std::string>& texts) {
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < articles.size(); ++i) {
    if (texts[i] != articles[i].text)
      edits.push_back({Edit::Kind::article, lab.root / articles[i].name, texts[i], articles[i].text});
  }
  Gate(lab).apply(edits);
}

}  // namespace labrun

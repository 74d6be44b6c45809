#include "record/article_files.hpp"

#include "golden/gate.hpp"

namespace labrun {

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

#include "site/words.hpp"

#include "lab/site_words.hpp"

namespace labrun {

Words words_of_site(const Lab& lab) {
  Words words = lab.words;
  for (const auto& [key, text] : site_words) words.emplace(key, text);
  return words;
}

}  // namespace labrun

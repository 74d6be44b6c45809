#include "lab/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "lab/json_node.hpp"
#include "lab/site_words.hpp"

namespace labrun {
namespace {

const Words& article_words() {
  static const Words words = {
      {"section", "Section"},
      {"row", "Row"},
      {"absent", "absent"},
      {"exit status", "exit status"},
      {"runtime", "Runtime"},
      {"what ran", "What ran"},
      {"run it with", "Run it with"},
      {"what it shows", "What it shows"},
      {"no row diverges", "No row diverges."},
      {"no row is identical", "No row is identical."},
      {"other lines", "Other lines"},
      {"from", "from"},
      {"to", "to"},
      {"not compared", "Not compared"},
      {"probe", "Probe"},
      {"the same on every runtime", "The same on every runtime"},
  };
  return words;
}

}  // namespace

Words read_words(const JsonNode& node) {
  Words known = article_words();
  for (const auto& row : site_words) known.emplace(row.key, row.text);
  Words keys;  // by each of their names
  for (const auto& [key, text] : known) keys.emplace(key, key);
  for (const auto& [key, text] : known) keys.emplace(boost::to_lower_copy(text), key);

  Words words;
  for (const auto& member : node.members()) {
    const std::string name = boost::to_lower_copy(member.key());
    const auto key = keys.find(name);
    if (key == keys.end()) {
      std::vector<std::string> names(known.size());
      std::ranges::transform(known, names.begin(), &Words::value_type::first);
      member.reject(
          fmt::format("labrun writes no word \"{}\"{}", member.key(), suggest_or_list(name, names)));
    }
    if (trim(member.string()).empty()) member.reject("a word cannot be empty");
    if (!words.emplace(key->second, trim(member.string())).second)
      member.reject(fmt::format("the word \"{}\" is given twice", key->second));
  }
  return words;
}

std::string word(const Words& words, const std::string& key) {
  const auto own = words.find(key);
  return own != words.end() ? own->second : article_words().at(key);
}

}  // namespace labrun

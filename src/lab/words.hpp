// The English words that labrun writes into articles and pages, and the lab's replacements for them.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace labrun {

class JsonNode;

using Words = std::map<std::string, std::string>;

// From the lab's `words`, in which a word is named by its key or by its English text, in any case. Throws at
// one that labrun never writes.
Words read_words(const JsonNode& node);

// The lab's word for a key of the articles' table, or else labrun's own.
std::string word(const Words& words, const std::string& key);

}  // namespace labrun

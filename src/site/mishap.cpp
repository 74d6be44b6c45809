#include "site/mishap.hpp"

#include <fmt/format.h>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {

Mishap mishap_of(const Result& result, const Words& words) {
  if (result.status != Status::pass)
    return {"unjudged", words.at(result.status == Status::skip ? "skipped" : "expected to fail"),
            result.message};

  static const Regex ending(R"((?m)^<(?:exit \d+|signal \w+)>$)");
  constexpr std::size_t longest_detail = 200;
  const std::string_view text = result.form.text;
  const auto found = ending.find(text);
  if (!found) return {};
  std::string_view value = found->substr(1, found->size() - 2);
  const std::string& kind = words.at(take_until(value, ' ') == "exit" ? "exit status" : "signal");
  std::string_view last = trim({text.begin(), found->begin()});
  last.remove_prefix(last.rfind('\n') + 1);
  if (last.size() > longest_detail) last = last.substr(0, character_start(last, longest_detail));
  return {"ended", fmt::format("{} {}", kind, value), std::string(last)};
}

}  // namespace labrun

#include "cli/review.hpp"

#include <fmt/format.h>

#include <iostream>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"

namespace labrun {

bool Review::asks(const std::string& change) {
  if (!reading_) return false;
  console_.print(change);
  for (std::string line; true;) {
    console_.print("accept? [y]es, [n]o, [q]uit: ");
    console_.flush();
    const std::string_view answer = std::getline(std::cin, line) ? trim(line) : "q";
    const bool yes = answer == "y" || answer == "Y" || answer == "yes";
    reading_ = answer != "q" && answer != "quit";
    if (!yes && reading_ && !answer.empty() && answer != "n" && answer != "N" && answer != "no") continue;
    console_.print("\n");
    return yes;
  }
}

void Review::sift(Blessing& blessing) {
  const Style& style = console_.style();
  const auto offered = blessing.texts;
  std::map<std::pair<std::string, const ParkedText*>, bool> answers;
  for (auto& result : blessing.results) {
    const auto text = offered.find(result.job);
    if (text == offered.end()) continue;
    const auto [answer, is_new] = answers.try_emplace({result.golden, text->second.get()});
    if (is_new) {
      const Diff diff = result.diff.empty() ? diff_texts("", text->second->load()) : result.diff;
      answer->second =
          asks(fmt::format("{} on {}\n{}", style.bold(blessing.probe->id), runtime_label(*result.job),
                           indent(render_diff(diff, result.golden, style), "    ")));
    }
    if (answer->second) continue;
    blessing.texts.erase(result.job);
    blessing.declined.insert(result.job);
    result.diff.clear();
    result.message.clear();
  }
}

bool Review::accepts_pruning(const StaleGolden& stale) {
  return asks(printable(fmt::format("delete {}: {}\n", stale.file, stale.reason)));
}

}  // namespace labrun

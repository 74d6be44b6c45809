#include "cli/review.hpp"

#include <fmt/format.h>

#include <iostream>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/groups.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "report/variation_view.hpp"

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
  std::vector<Result*> results;
  for (auto& result : blessing.results) {
    if (offered.contains(result.job)) results.push_back(&result);
  }
  std::string settings;
  for (const auto& setting : blessing.settings) settings += render_setting(setting, style);
  // One question for the runtimes that have the same change, whichever goldens it is to.
  const auto change_of = [&](std::size_t i) {
    return std::pair(render_diff(results[i]->diff, ""), offered.at(results[i]->job).get());
  };
  for (const auto& group : equal_groups(results.size(), change_of)) {
    const Result& first = *results[group[0]];
    std::vector<std::string> labels;
    labels.reserve(group.size());
    for (const std::size_t i : group) labels.push_back(runtime_label(*results[i]->job));
    const Diff diff = first.diff.empty() ? diff_texts("", offered.at(first.job)->load()) : first.diff;
    if (asks(fmt::format("{} on {}\n{}", style.bold(blessing.probe->id), join(labels),
                         indent(settings + render_diff(diff, first.golden, style), "    "))))
      continue;
    for (Result* result : members_of(group, results)) {
      blessing.texts.erase(result->job);
      blessing.declined.insert(result->job);
      result->diff.clear();
      result->message.clear();
    }
  }
}

bool Review::accepts_pruning(const StaleGolden& stale) {
  return asks(printable(fmt::format("delete {}: {}\n", stale.file, stale.reason)));
}

}  // namespace labrun

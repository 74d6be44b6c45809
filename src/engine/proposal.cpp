#include "engine/proposal.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "compare/tokens.hpp"

namespace labrun {
namespace {

std::vector<std::string> as_json(const std::vector<Regex>& patterns) {
  std::vector<std::string> items;
  items.reserve(patterns.size());
  for (const auto& pattern : patterns) items.push_back(json_string(pattern.pattern()));
  return items;
}

std::vector<std::string> as_json(const std::vector<Replacement>& rules) {
  std::vector<std::string> items;
  items.reserve(rules.size());
  for (const auto& [match, with] : rules) {
    items.push_back(
        fmt::format(R"({{"match": {}, "with": {}}})", json_string(match.pattern()), json_string(with)));
  }
  return items;
}

// The first change that each of the rules makes.
void add_examples(Proposal& proposal, std::string_view sample, const Rules& rules) {
  Normaliser normaliser(rules, {.explain = true, .escapes = false});
  normaliser.feed(sample);
  const auto changes = normaliser.finish().changes;
  if (!changes.empty())
    proposal.hides.emplace_back(shortened(changes[0].before), shortened(changes[0].after));
}

}  // namespace

std::string entry_key(const Job& job, bool for_its_runtime) {
  const std::string& id = job.probe->id;
  return (Regex::is_glob(id) ? Regex::quote_for_glob(id) : id) +
         (for_its_runtime ? "@" + job.runtime->name : "");
}

std::string last_line_of(const Result& result) {
  static const Regex trailer(
      R"(^[^\pL\pN]*$|^\s+(?:at |from )|^\S+ v\d+\.\d+\.\d+$)");  // frames, and a signature
  const auto lines = split_lines(result.tail);
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
    return !trailer.found_in(line) && placeholder_pattern().find(line) != line;
  });
  return shortened(last != lines.rend()
                       ? trim(*last)
                       : std::string_view(result.message).substr(0, result.message.find('\n')));
}

std::vector<Proposal> proposals_for(const Rules& advice, const Job& job, std::string_view sample) {
  const Rules& own = job.settings().rules;
  const std::string key =
      entry_key(job, !job.probe->own_settings.empty() && job.probe->own_settings.contains(job.runtime));
  std::vector<Proposal> proposals;
  if (advice.masks != 0) {
    Proposal& masks = proposals.emplace_back(Proposal{{key, "masks", Amendment::Shape::object}});
    for (const auto& name : mask_names()) {
      if ((advice.masks & mask_named(name)) == 0) continue;
      masks.amendment.items.push_back(fmt::format("\"{}\": true", name));
      add_examples(masks, sample, {mask_named(name)});
    }
  }
  const auto add_list = [&](const char* setting, auto Rules::* list) {
    if ((advice.*list).empty()) return;
    Proposal& proposal = proposals.emplace_back(
        Proposal{{key, setting, Amendment::Shape::list, as_json(advice.*list), as_json(own.*list)}});
    for (const auto& rule : advice.*list) {
      Rules alone{0};
      (alone.*list).push_back(rule);
      add_examples(proposal, sample, alone);
    }
  };
  add_list("replace", &Rules::replace);
  add_list("sets", &Rules::sets);
  add_list("unordered", &Rules::unordered);
  return proposals;
}

}  // namespace labrun

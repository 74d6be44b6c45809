#include "report/variation_view.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"

namespace labrun {

std::string render_entry(std::string_view lead, std::string_view key, std::string_view settings,
                         const Style& style) {
  return fmt::format("{} this under \"probes\" in lab.json:\n  {}\n", lead,
                     style.bold(fmt::format("{}: {{{}}}", json_string(key), settings)));
}

std::string render_setting(const Proposal& setting, const Style& style) {
  Amendment added = setting.amendment;
  added.inherited.clear();
  std::string out =
      fmt::format("set in lab.json for {}: {}\n", json_string(added.entry), style.bold(added.text()));
  for (const auto& [before, after] : setting.hides)
    out += fmt::format("    {}\n  → {}\n", style.dim(before), after);
  return setting.allows.empty() ? out : out + fmt::format("    it ends there with: {}\n", setting.allows);
}

std::string render_variation(const Variation& variation, const Job& job, const Style& style) {
  constexpr std::size_t most_readings = 4;
  if (variation.lines.empty()) return "";
  std::string out;
  for (const auto& line : variation.lines) {
    out += style.cyan(fmt::format("line {}", line.number)) + "\n";
    for (std::size_t i = 0; i < std::min(line.readings.size(), most_readings); ++i) {
      out += fmt::format(
          "{} {}\n",
          style.dim(line.readings[i].runs > 0 ? fmt::format("{:>4} ×", line.readings[i].runs) : "   "),
          line.readings[i].text);
    }
    if (line.readings.size() <= most_readings) continue;
    out += style.dim(fmt::format("       and {}", count_of(line.readings.size() - most_readings, "other"))) +
           "\n";
  }
  if (variation.more_lines > 0) out += fmt::format("and {}\n", count_of(variation.more_lines, "more line"));

  std::vector<std::string> settings;
  const auto proposals = proposals_for(variation.advice, job);
  settings.reserve(proposals.size());
  for (const auto& proposal : proposals) settings.push_back(proposal.amendment.text());
  if (!settings.empty()) {
    out += render_entry(variation.settles ? "to settle it, put" : "to settle part of it, put",
                        proposals[0].amendment.entry, join(settings), style);
  }
  if (!variation.kept_by.empty())
    out += fmt::format("if that text is the claim, set the mask {} to false\n",
                       join(variation.kept_by, " and the mask "));
  if (!variation.settles)
    out += "no setting settles all of it without hiding more: make the probe print the same each time\n";
  return out;
}

}  // namespace labrun

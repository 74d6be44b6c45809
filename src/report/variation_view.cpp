#include "report/variation_view.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "report/json.hpp"

namespace labrun {
namespace {

// A list in a later entry replaces an earlier one, so the probe's own rules are repeated.
std::string settings_for(const Rules& advice, const Rules& own) {
  std::vector<std::string> masks;
  for (const auto& name : mask_names()) {
    if ((advice.masks & mask_named(name)) != 0) masks.push_back(fmt::format("\"{}\": true", name));
  }
  std::vector<std::string> replace;
  std::vector<std::string> unordered;
  for (const Rules* rules : {&own, &advice}) {
    for (const auto& rule : rules->replace) {
      replace.push_back(fmt::format(R"({{"match": {}, "with": {}}})", json_string(rule.match.pattern()),
                                    json_string(rule.with)));
    }
    for (const auto& regex : rules->unordered) unordered.push_back(json_string(regex.pattern()));
  }
  std::vector<std::string> settings;
  if (!masks.empty()) settings.push_back(fmt::format("\"masks\": {{{}}}", join(masks)));
  if (!advice.replace.empty()) settings.push_back(fmt::format("\"replace\": [{}]", join(replace)));
  if (!advice.unordered.empty()) settings.push_back(fmt::format("\"unordered\": [{}]", join(unordered)));
  return join(settings);
}

}  // namespace

std::string render_variation(const Variation& variation, const Probe& probe, const Style& style) {
  constexpr std::size_t most_readings = 4;
  if (variation.outputs < 2) return "";
  std::string out;
  for (const auto& line : variation.lines) {
    out += style.cyan(fmt::format("line {}", line.number)) + "\n";
    for (std::size_t i = 0; i < std::min(line.readings.size(), most_readings); ++i) {
      out += fmt::format("{} {}\n", style.dim(fmt::format("{:>4} ×", line.readings[i].runs)),
                         line.readings[i].text);
    }
    if (line.readings.size() <= most_readings) continue;
    out += style.dim(fmt::format("       and {}", count_of(line.readings.size() - most_readings, "other"))) +
           "\n";
  }
  if (variation.more_lines > 0) out += fmt::format("and {}\n", count_of(variation.more_lines, "more line"));

  const std::string settings = settings_for(variation.advice, probe.settings->rules);
  if (!settings.empty()) {
    out += fmt::format("{} this under \"probes\" in lab.json:\n  {}\n",
                       variation.settles ? "to settle it, put" : "to settle part of it, put",
                       style.bold(fmt::format("{}: {{{}}}", json_string(probe.id), settings)));
  }
  if (!variation.settles) out += "no setting settles all of it: make the probe print the same each time\n";
  return out;
}

}  // namespace labrun

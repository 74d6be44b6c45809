#pragma once

#include <string>

#include "engine/proposal.hpp"
#include "report/style.hpp"

namespace labrun {

// The lines that vary, with how many runs printed each, and the entry of lab.json that would settle them.
std::string render_variation(const Variation& variation, const Job& job, const Style& style);

// "to settle it, put" this under "probes" in lab.json, and then the entry.
std::string render_entry(std::string_view lead, std::string_view key, std::string_view settings,
                         const Style& style);

// One that --settle wrote, with what it hides.
std::string render_setting(const Proposal& setting, const Style& style);

}  // namespace labrun

#pragma once

#include "lab/lab.hpp"

namespace labrun {

// Fills in the lab's probes and untaken files from its folder, its runtimes and its lab.json.
void discover_probes(Lab& lab);

// The rules that it goes by. `file` is relative to `folder`.
std::vector<const Runtime*> runtimes_taking(const std::vector<Runtime>& runtimes, const fs::path& folder,
                                            const std::string& file);
bool is_helper_name(std::string_view name);
bool is_valid_id(std::string_view id);

// Those of the key "exclude".
std::vector<Regex> excluded_globs(const Lab& lab);

}  // namespace labrun

#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// The probes that one selector names: an id, a path, a folder, a glob, or an unambiguous prefix of an id.
// Throws if it is ambiguous or names none, and then suggests the nearest id or one of `other_words`.
std::vector<const Probe*> select_probes(const Lab& lab, const std::string& selector,
                                        const std::vector<std::string>& other_words = {});

// As a marker reads it: never from the working folder, and the start of an id must end where a word does.
std::vector<const Probe*> select_in_lab(const Lab& lab, const std::vector<std::string>& selectors);

// Each probe once, in the order first named. With no selectors, all; it throws if the lab has none.
std::vector<const Probe*> select_probes(const Lab& lab, const std::vector<std::string>& selectors,
                                        const std::vector<std::string>& other_words = {});

}  // namespace labrun

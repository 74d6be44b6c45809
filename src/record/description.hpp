// What articles and the site say about a probe or a runtime.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lab/lab.hpp"
#include "runtime/finder.hpp"

namespace labrun {

// As printable text, without the line that labrun adds for `after=`. Nothing for a binary file.
std::optional<std::string> script_of(const Lab& lab, const Probe& probe);

// The first line of the comment or docstring that the script opens with. Empty if there is none.
std::string summary_of(std::string_view script);

// As a fenced block names it.
std::string language_of(const Probe& probe);

std::string command_for(const Probe& probe);

// "Python 3.13.7 with trio==0.33.0", or the command of a runtime of no family.
std::string describe(const Runtime& runtime, const Found& found);

}  // namespace labrun

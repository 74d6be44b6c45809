#pragma once

#include <string>
#include <string_view>

namespace labrun {

// What `labrun __complete SHELL LINE` prints for a command line that ends at the cursor. The first line is
// "files", "folders" or "words"; the words follow, one a line, in the form that the shell's file in
// packaging/completion takes.
std::string complete_line(std::string_view shell, std::string_view line);

}  // namespace labrun

// The `path` mask: folders whose names vary between machines.
#pragma once

#include <string>
#include <vector>

namespace labrun {

struct MaskedPath {
  std::string path;
  std::string placeholder;
  bool is_private = false;  // masked whatever the settings are, and whatever comes before it
};

// Each path as it is, as a URI has it and as JSON has it. Longest first.
std::vector<MaskedPath> spellings_of(const std::vector<MaskedPath>& paths);

// The spellings must be longest first. A longer name that starts or ends alike stays.
void mask_paths(std::string& line, const std::vector<MaskedPath>& spellings);

// Whether a byte can be part of a file's name, as far as the eye can tell.
bool is_name_byte(char byte);

}  // namespace labrun

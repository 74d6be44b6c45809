// Works out how the scripts that a folder already has can be a lab where they are. It runs none of them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace labrun {

struct Adoption {
  std::vector<std::string> scripts;  // relative to the folder, as are the next two
  std::string probes_dir;
  std::string expected_dir;
  std::string expected_name;                         // empty unless the scripts have goldens already
  std::vector<std::string> goldens;                  // those that it names
  std::vector<std::string> other_goldens;            // named in another way, which a lab cannot have as well
  std::map<std::string, std::string_view> excluded;  // a glob, relative to probes_dir -> why
};

Adoption survey_folder(const fs::path& folder);

// The lab.json for it: `frame` with @SETTINGS@ and @EXCLUDE@ filled in.
std::string adoption_settings(const Adoption& adoption, std::string_view frame);

}  // namespace labrun

// Which other files a probe's script is made of.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// Follows lines such as `import x`, `#include "x"` and `. ./x`, and reads each file once. What it finds is
// published, so it finds only source code that lies in the probes folder and is not hidden.
class Imports {
 public:
  explicit Imports(const Lab& lab);

  // The files that the script imports, directly or not. They are relative to the lab, and links are resolved.
  std::vector<std::string> of(const Probe& probe, std::string_view script);

  // As printable text. The file must be one that `of` has returned.
  const std::string& script_of(const std::string& file) const { return scripts_.at(file); }

 private:
  std::vector<std::string> named_in(std::string_view script, const fs::path& path);
  std::string source_at(const fs::path& path, const fs::path& importer);

  const Lab& lab_;
  fs::path probes_dir_;
  std::map<std::string, std::string> scripts_;
  std::map<std::string, std::vector<std::string>> imports_;
};

}  // namespace labrun

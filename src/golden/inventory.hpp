// What lies in the folder of goldens, and which of it labrun can show to be a golden.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// A file that is named as a golden is.
struct GoldenFile {
  fs::path path;
  std::string id;
  std::optional<std::string> runtime;
  const Probe* probe;  // null if the name is no probe's

  bool is_in_use(const Lab& lab) const;
};

class Inventory {
 public:
  explicit Inventory(const Lab& lab);

  const std::vector<GoldenFile>& files() const { return files_; }

  // Whether the file's folder, or one above it, also holds the user's other files. There, a name alone does
  // not make a golden.
  bool is_among_other_files(const fs::path& file) const;

 private:
  std::vector<GoldenFile> files_;
  std::set<fs::path> mixed_folders_;
};

// As CMakeLists.txt and requirements.txt are.
bool is_known_as_something_else(const fs::path& file);

// Whether the suffix of the lab's goldens is one that other files hardly have, such as .exp.
bool has_telling_suffix(const Lab& lab);

struct StaleGolden {
  std::string file;  // relative to the lab
  std::string id;
  std::string reason;
  bool is_among_other_files = false;  // so it may be no golden at all, and is never pruned
};

// Goldens that no job is compared with. That of an excluded file is not stale.
std::vector<StaleGolden> stale_goldens(const Lab& lab);

// Throws if a file has a golden and no runtime takes it, since it would go unchecked.
void refuse_untaken_probes(const Lab& lab);

}  // namespace labrun

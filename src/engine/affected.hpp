// Which probes a changed file can affect, for `labrun watch`.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// The files that a lab knows the use of. It holds nothing of the lab, so it can be held against a later one.
class Dependencies {
 public:
  Dependencies() = default;
  explicit Dependencies(const Lab& lab);

  // By their real names. Some may be folders, and some may not be there.
  std::vector<fs::path> files() const;
  bool knows(const fs::path& file) const;
  bool is_script(const fs::path& file) const { return scripts_.contains(file); }

  // Those of `probes` whose verdict may differ from what it was under `before`. They are all, if a file has
  // changed that neither knows, such as a helper or lab.json.
  std::vector<const Probe*> affected(const Lab& lab, std::vector<const Probe*> probes,
                                     const std::set<fs::path>& changed, const Dependencies& before) const;

 private:
  using Ids = std::set<std::string>;

  fs::path known_name(const fs::path& file);
  Ids& users_of(const fs::path& file);
  void add_users(const fs::path& file, Ids& ids) const;

  std::map<fs::path, fs::path> real_folders_;
  std::map<fs::path, Ids> users_;
  std::map<fs::path, Ids> copiers_;              // of a whole folder, whose files others may use too
  std::map<fs::path, std::string> scripts_;      // each with the name by which another could use it
  std::map<std::string, std::string> snippets_;  // the text of each, by id
};

// What editors and tools leave beside a file, and which no probe reads.
bool is_litter(const fs::path& path);

}  // namespace labrun

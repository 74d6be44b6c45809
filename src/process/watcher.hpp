#pragma once

#include <functional>
#include <memory>
#include <set>

#include "base/files.hpp"

namespace labrun {

// Tells which files have been saved, made, moved or deleted. It watches their folders, since an editor may
// save by renaming a new file over the old one. It reports `real_name`s.
class Watcher {
 public:
  // `enters` can leave a folder out of a tree.
  explicit Watcher(std::function<bool(const fs::path& folder)> enters);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  // With the folders that are made in it later. Both pass over what is not there or is watched already, and
  // throw if the system allows no more watches.
  void add_tree(const fs::path& folder);
  void add_file(const fs::path& file);

  // What has changed since the last call of either, but for files that came and went. If the system lost
  // count, it holds the trees themselves. `wait` returns once there is something.
  std::set<fs::path> take();
  std::set<fs::path> wait();

 private:
  class Events;
  std::unique_ptr<Events> events_;
};

// With no link among its folders, whether or not the file is there.
fs::path real_name(const fs::path& file);

}  // namespace labrun

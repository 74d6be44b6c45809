#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace labrun {

// Sees to it that nothing labrun started outlives it. While a Warden exists, orphans are handed to labrun,
// and its destructor kills them, even those that left their process group. If labrun itself is killed
// outright, a small forked process kills the listed groups and removes the scratch folder.
class Warden {
 public:
  Warden(std::size_t most_groups, const fs::path& scratch);
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;
  ~Warden();

  void add_group(pid_t group);
  void remove_group(pid_t group);

 private:
  std::span<pid_t> groups_;  // shared with the forked process; 0 is a free slot
  Descriptor lifeline_;      // a pipe that closes when labrun dies
  pid_t watcher_ = -1;
};

}  // namespace labrun

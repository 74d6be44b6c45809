#pragma once

#include <sys/types.h>

#include <cstddef>
#include <set>
#include <span>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace labrun {

// Sees to it that nothing a child started outlives that child. While a Warden exists, orphans are handed to
// labrun, and its destructor kills them all. If labrun itself is killed outright, a small forked process
// kills what is left and removes the scratch folder.
class Warden {
 public:
  Warden(std::size_t most_children, const fs::path& scratch);
  Warden(const Warden&) = delete;
  Warden& operator=(const Warden&) = delete;
  ~Warden();

  // The child leads a session.
  void watch(pid_t child);

  // No process in this session is a child's leftover.
  void spare(pid_t session) { spared_.insert(session); }

  // For a child that has been reaped. Kills what is left in its session, and the daemons that have its mark
  // in their environment. Returns whether there were any.
  bool release(pid_t child, std::string_view mark);

 private:
  std::span<pid_t> sessions_;  // shared with the forked process; 0 is a free slot
  Descriptor lifeline_;        // a pipe that closes when labrun dies
  pid_t watcher_ = -1;
  std::set<pid_t> spared_;
};

}  // namespace labrun

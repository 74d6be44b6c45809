#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace labrun {

// Decides how many children run at once. A fixed count is wrong both ways: a small one waits on sleepers,
// and a large one makes them wake late. So there is one child for each core, and another whenever so many
// are asleep that a core is idle.
class Admission {
 public:
  // 0 sets no cap but that of the machine.
  explicit Admission(std::size_t cap);

  std::size_t cores() const { return cores_; }
  std::size_t assured() const { return assured_; }
  std::size_t most() const { return most_; }

  // Reads /proc, so it is for a timer and not for every event. `running` is oldest first, and has
  // -1 for a child that is still to be forked.
  bool has_idle_core(const std::vector<pid_t>& running) const;

 private:
  std::size_t cores_;
  std::size_t most_;
  std::size_t assured_;
};

}  // namespace labrun

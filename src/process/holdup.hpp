#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>

namespace labrun {

// Measures for how long the machine held one child back.
class Holdup {
 public:
  using Duration = std::chrono::steady_clock::duration;

  // Reads how long each thread of the child and of its descendants has queued for a core. A thread's figure
  // goes with it, so this is called now and then.
  void read_family(pid_t child);

  // The child's own figure, which can still be read while it is a zombie.
  void read_last(pid_t child);

  // labrun itself woke this much too late. A virtual machine's stolen time shows nowhere else.
  void note_stall(Duration late) { worst_stall_ = std::max(worst_stall_, late); }

  // labrun kept it waiting.
  void add_wait(Duration wait) { waits_ += wait; }

  double seconds() const;

 private:
  std::map<pid_t, std::chrono::nanoseconds> queued_;
  Duration worst_stall_{};
  Duration waits_{};
};

}  // namespace labrun

#include "process/holdup.hpp"

#include "process/machine.hpp"

namespace labrun {

void Holdup::read_family(pid_t child) {
  for (const pid_t thread : threads_below(child)) read_last(thread);
}

void Holdup::read_last(pid_t child) {
  auto& known = queued_[child];
  known = std::max(known, time_queued(child));
}

double Holdup::seconds() const {
  std::chrono::duration<double> total = worst_stall_ + waits_;
  for (const auto& [thread, queued] : queued_) total += queued;
  return total.count();
}

}  // namespace labrun

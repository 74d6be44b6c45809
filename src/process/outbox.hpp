#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <thread>

namespace labrun {

// Writes to descriptors in order and from a thread of its own, so that a slow reader delays no deadline and
// no signal.
class Outbox {
 public:
  Outbox();
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;

  // What is still unwritten gets only a moment.
  ~Outbox();

  // Both throw if an earlier write has failed.
  void send(int descriptor, std::string text);
  void flush();

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
  std::thread writer_;
};

}  // namespace labrun

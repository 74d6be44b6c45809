#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "process/command.hpp"

namespace labrun {

// One run of one command, as the pool sees it.
class Task {
 public:
  virtual ~Task() = default;

  // Called when its turn comes. The folder is empty, and is removed after the run.
  virtual Command start(const fs::path& scratch) = 0;

  // Returns false to end the run for printing too much.
  virtual bool receive(std::string_view output) = 0;

  // May submit further tasks.
  virtual void finish(const Outcome& outcome, const Command& command) = 0;
};

enum class Turn {
  last,   // after those already waiting
  next,   // before those already waiting
  alone,  // once nothing else is waiting or running
};

// Runs tasks in parallel on one event loop, as the machine has room for them. However `run` ends, no process
// that it started is left.
class Pool {
 public:
  // At most `cap` at once; 0 leaves that to the load.
  explicit Pool(std::size_t cap = 0);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  void submit(std::unique_ptr<Task> task, Turn turn = Turn::last);

  // Returns when all tasks have finished. If labrun is told to stop, it throws an Error with that signal.
  void run();

  // Drops the waiting tasks and ends the running ones, without calling their `finish`.
  void cancel();

 private:
  class Loop;
  struct Queues;

  std::size_t cap_;
  std::unique_ptr<Queues> queues_;
  Loop* loop_ = nullptr;
};

}  // namespace labrun

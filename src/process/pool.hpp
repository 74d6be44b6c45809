#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "process/command.hpp"
#include "process/spawn.hpp"

namespace labrun {

// Takes a child's output as it comes.
class OutputSink {
 public:
  virtual ~OutputSink() = default;

  // Returns false to end the child for printing too much.
  virtual bool receive(std::string_view output) = 0;
};

// The children that are running. Its user starts what there is room for, and then waits for one to end.
// However it goes out of scope, no process that it started is left. Only one may exist at a time.
class Pool {
 public:
  using Clock = std::chrono::steady_clock;
  using Spawner = std::function<Spawned(const Command&)>;

  struct Ended {
    OutputSink* sink;  // tells which child it was
    Outcome outcome;
  };

  // At most `cap` at once; 0 leaves that to the load.
  explicit Pool(std::size_t cap = 0);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  // A private folder, which goes when the pool does, even if labrun is killed.
  const fs::path& scratch() const;

  // Children that were started and that `wait` has not yet handed back.
  std::size_t size() const;
  bool has_room() const;

  // The sink must outlive the child.
  void start(const Command& command, OutputSink& sink, const Spawner& spawner = spawn);

  // Starts a process that serves the children, with `socket` as its fourth descriptor. It takes no room, has
  // no deadline, and is killed when the pool goes. Returns its output, which is false if it did not start.
  Descriptor start_resident(const Command& command, const Descriptor& socket);

  // Returns a child that has ended. Returns nothing at `until`, or when room has come up and that is wanted.
  // If labrun is told to stop, it ends the children and throws an Error with that signal.
  std::optional<Ended> wait(bool wants_room, Clock::time_point until = Clock::time_point::max());

 private:
  class Children;
  std::unique_ptr<Children> children_;
};

}  // namespace labrun

// What the pool keeps of each child.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <csignal>
#include <memory>

#include "process/holdup.hpp"
#include "process/pool.hpp"

namespace labrun {

using Pipe = boost::asio::posix::stream_descriptor;

struct Child {
  using Clock = Pool::Clock;

  Child(boost::asio::io_context& io, OutputSink& sink) : sink(sink), output(io), errors(io), report(io) {}

  bool has_open_pipe() const { return output.is_open() || errors.is_open(); }
  bool exists() const { return pid > 0; }

  void signal(int number) const {
    if (exists()) ::kill(-pid, number);
  }

  OutputSink& sink;
  pid_t pid = -1;
  std::string mark;
  std::size_t output_limit = 0;
  Pipe output;
  Pipe errors;
  Pipe report;  // as in Spawned, and open until it has been read
  Clock::time_point started = Clock::now();
  Clock::time_point time_is_up;
  Clock::time_point deadline;  // for its next step: the timeout, the SIGKILL, or the end of its output
  Clock::time_point next_reading;
  std::optional<Clock::time_point> held_since;  // while it waits for its turn to be loud
  Holdup holdup;
  Outcome outcome;
  std::size_t bytes = 0;
  bool reaped = false;
  bool ending = false;  // labrun has signalled it, so its status says nothing
};
using ChildPtr = std::shared_ptr<Child>;

}  // namespace labrun

#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <string>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace labrun {

// A FIFO that a probe opens and that all it starts inherit. Lines on it are events to wait for, and its end
// means that every one of those processes is gone.
class Lifeline {
 public:
  static constexpr const char* hold = "exec 9>~/lifeline; ";  // then `echo >&9` sends a line

  explicit Lifeline(const fs::path& home) {
    ::mkfifo((home / "lifeline").c_str(), 0600);
    fifo_ = Descriptor(::open((home / "lifeline").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  }

  // What there is of the line, if the FIFO ends or a minute passes.
  std::string next_line() const {
    std::string line;
    for (char c = 0; await(POLLIN, patience) && ::read(fifo_.get(), &c, 1) == 1 && c != '\n';) line += c;
    return line;
  }

  bool has_ended() const { return await(POLLHUP, 0); }
  bool ends() const { return await(POLLHUP, patience); }

 private:
  static constexpr int patience = 60'000;

  bool await(short event, int milliseconds) const {
    pollfd watched{fifo_.get(), event, 0};
    return ::poll(&watched, 1, milliseconds) == 1 && (watched.revents & event) != 0;
  }

  Descriptor fifo_;
};

}  // namespace labrun

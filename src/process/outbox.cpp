#include "process/outbox.hpp"

#include <condition_variable>
#include <cstring>
#include <deque>
#include <mutex>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/signals.hpp"

namespace labrun {

struct Outbox::Queue {
  void write_until_closed() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return closed || !texts.empty(); });
      if (texts.empty()) return;
      const auto [descriptor, text] = std::move(texts.front());
      texts.pop_front();
      writing = true;
      lock.unlock();
      const int failure = write_all(descriptor, text) ? 0 : errno;
      // The signal that the kernel sent is this thread's, which takes none. This one ends the probes too.
      if (failure == EPIPE) ::kill(::getpid(), SIGPIPE);
      lock.lock();
      writing = false;
      if (error == 0) error = failure;
      changed.notify_all();
    }
  }

  bool is_idle() const { return texts.empty() && !writing; }

  void throw_if_failed() const {
    if (error != 0)
      throw Error(fmt::format("cannot write the output: {}", std::strerror(error)),
                  error == EPIPE ? SIGPIPE : 0);
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::pair<int, std::string>> texts;
  bool writing = false;
  bool closed = false;
  int error = 0;
};

Outbox::Outbox() : queue_(std::make_shared<Queue>()) {
  const HeldSignals held;  // the thread inherits this, so signals are the main thread's alone
  writer_ = std::thread([queue = queue_] { queue->write_until_closed(); });
}

Outbox::~Outbox() {
  std::unique_lock lock(queue_->mutex);
  queue_->closed = true;
  queue_->changed.notify_all();
  const bool is_done =
      queue_->changed.wait_for(lock, std::chrono::milliseconds(200), [&] { return queue_->is_idle(); });
  lock.unlock();
  is_done ? writer_.join() : writer_.detach();
}

void Outbox::send(int descriptor, std::string text) {
  const std::lock_guard lock(queue_->mutex);
  queue_->throw_if_failed();
  if (text.empty()) return;
  if (!queue_->texts.empty() && queue_->texts.back().first == descriptor) {
    queue_->texts.back().second += text;
  } else {
    queue_->texts.emplace_back(descriptor, std::move(text));
  }
  queue_->changed.notify_all();
}

void Outbox::flush() {
  std::unique_lock lock(queue_->mutex);
  queue_->changed.wait(lock, [&] { return queue_->is_idle(); });
  queue_->throw_if_failed();
}

}  // namespace labrun

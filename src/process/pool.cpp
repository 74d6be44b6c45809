#include "process/pool.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <cstring>
#include <deque>
#include <list>
#include <utility>

#include "base/error.hpp"
#include "process/admission.hpp"
#include "process/spawn.hpp"
#include "process/warden.hpp"

namespace labrun {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using End = Outcome::End;

constexpr auto drain_time = 100ms;  // for output to end once the child itself has
constexpr auto grace_time = 500ms;  // between SIGTERM and SIGKILL
constexpr auto tick_time = 2ms;

// A late tick or two is noise. More than that, for a fifteenth of the time, means that the cores are
// contended.
constexpr auto late_tick = 2ms;
constexpr auto tolerated_lateness = 5ms;

// Only one child at a time is read past this, so that many loud ones need little more memory than one.
constexpr std::size_t loud_output = 2 * mebibyte;
constexpr std::size_t read_size = mebibyte / 4;

struct Child {
  explicit Child(asio::io_context& io) : output(io), deadline(io) {}

  std::unique_ptr<Task> task;
  Command command;
  fs::path scratch;
  pid_t pid = -1;
  asio::posix::stream_descriptor output;
  asio::steady_timer deadline;
  Clock::time_point started;
  std::optional<Clock::time_point> held_since;  // while it waits for its turn to be loud
  Outcome outcome;
  std::size_t bytes = 0;
  bool reaped = false;
  bool ending = false;  // labrun has signalled it, so its status says nothing
  bool finished = false;
};
using ChildPtr = std::shared_ptr<Child>;

}  // namespace

struct Pool::Queues {
  std::deque<std::unique_ptr<Task>> together;
  std::deque<std::unique_ptr<Task>> alone;
};

class Pool::Loop {
 public:
  Loop(Queues& queues, std::size_t cap) : queues_(queues), admission_(cap) {
    signals_.add(SIGCHLD);
    sigset_t none;
    sigemptyset(&none);
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);  // labrun's parent may have left SIGCHLD blocked
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP}) {
      struct sigaction current{};
      ::sigaction(signal, nullptr, &current);
      if (current.sa_handler != SIG_IGN) signals_.add(signal);  // as under nohup
    }
  }

  void run() {
    await_signal();
    admit();
    io_.run();
    if (interrupt_ != 0) throw Error("interrupted", interrupt_);
  }

  void cancel() {
    cancelled_ = true;
    queues_ = {};
    for (const auto& child : running_) end(child, End::signalled);
  }

 private:
  void admit() {
    while (!alone_ && running_.size() < admission_.assured() && !queues_.together.empty()) {
      start(queues_.together);
    }
    if (running_.empty() && !queues_.alone.empty()) {
      alone_ = true;
      lateness_ = {};
      start(queues_.alone);
      last_awake_ = running_.back()->started;
    }
    if (running_.empty()) {
      io_.stop();
    } else if (alone_ || has_candidate()) {
      await_tick();
    }
  }

  bool has_candidate() const { return !queues_.together.empty() && running_.size() < admission_.most(); }

  // From the last waking and not from the timer, which a starved labrun may not even get to set.
  void note_lateness() {
    const auto now = Clock::now();
    if (const auto late = now - std::exchange(last_awake_, now) - tick_time; late > late_tick)
      lateness_ += late;
  }

  void await_tick() {
    if (std::exchange(ticking_, true)) return;
    tick_.expires_after(tick_time);
    tick_.async_wait([this](boost::system::error_code) {
      ticking_ = false;
      note_lateness();
      // Children that end within a tick keep the cores busy by themselves.
      if (!std::exchange(just_started_, false) && !alone_ && loud_ == nullptr && has_candidate()) {
        std::vector<pid_t> pids;
        pids.reserve(running_.size());
        for (const auto& child : running_) pids.push_back(child->pid);
        if (admission_.has_idle_core(pids)) start(queues_.together);
      }
      admit();
    });
  }

  void start(std::deque<std::unique_ptr<Task>>& queue) {
    const auto child = running_.emplace_back(std::make_shared<Child>(io_));
    child->task = std::move(queue.front());
    queue.pop_front();
    child->scratch = scratch_.path() / fmt::format("run-{:06}", ++started_);
    if (::mkdir(child->scratch.c_str(), 0700) != 0) {
      fail("cannot create {}: {}", child->scratch.string(), std::strerror(errno));
    }
    child->command = child->task->start(child->scratch);
    child->started = Clock::now();
    just_started_ = true;
    Spawned spawned = spawn(child->command);
    if (spawned.error != 0) {
      child->outcome = {End::not_started, spawned.error};
      child->reaped = child->ending = true;
      await_deadline(child, child->started);
      return;
    }
    child->pid = spawned.pid;
    warden_.add_group(child->pid);
    child->output.assign(spawned.output.release());
    await_output(child);
    const std::chrono::duration<double> timeout(child->command.timeout);
    await_deadline(child, child->started + std::chrono::duration_cast<Clock::duration>(timeout));
  }

  void await_output(const ChildPtr& child) {
    child->output.async_wait(asio::posix::descriptor_base::wait_read, [this, child](auto error) {
      if (error || child->finished) return;
      if (!read_some(child)) read_some(child);  // a short output and its end, in one turn
      if (!child->output.is_open()) {
        if (child->reaped) finish(child);
      } else if (child->bytes < loud_output || take_loud_turn(child)) {
        await_output(child);
      }
    });
  }

  // Returns whether the pipe may hold more.
  bool read_some(const ChildPtr& child) {
    if (!child->output.is_open()) return false;
    const ssize_t count = ::read(child->output.native_handle(), buffer_.get(), read_size);
    if (count == 0) child->output.close();
    if (count <= 0) return false;
    const auto size = static_cast<std::size_t>(count);
    child->bytes += size;
    if (child->bytes > child->command.output_limit || !child->task->receive({buffer_.get(), size})) {
      child->output.close();
      end(child, End::too_much_output);
    }
    return size == read_size;
  }

  bool take_loud_turn(const ChildPtr& child) {
    if (loud_ == nullptr) {
      loud_ = child.get();
      ::fcntl(child->output.native_handle(), F_SETPIPE_SZ, read_size);
    }
    if (loud_ != child.get()) child->held_since = Clock::now();
    return loud_ == child.get();
  }

  void pass_loud_turn() {
    loud_ = nullptr;
    const auto next =
        std::ranges::find_if(running_, [](const auto& child) { return child->held_since.has_value(); });
    if (next == running_.end()) return;
    const ChildPtr& child = *next;
    await_deadline(child, child->deadline.expiry() + (Clock::now() - *std::exchange(child->held_since, {})));
    take_loud_turn(child);
    await_output(child);
  }

  void await_deadline(const ChildPtr& child, Clock::time_point when) {
    child->deadline.expires_at(when);
    child->deadline.async_wait([this, child, when](auto error) {
      if (error || child->finished || child->deadline.expiry() != when) return;
      if (child->reaped) {
        finish(child);
      } else if (child->ending) {
        ::kill(-child->pid, SIGKILL);
      } else if (!child->held_since) {
        reap();  // it may have ended in time while labrun was blocked, say on a pager
        if (!child->reaped) end(child, End::timed_out);
      }
    });
  }

  void end(const ChildPtr& child, End why) {
    if (std::exchange(child->ending, true)) return;
    child->outcome.end = why;
    if (child->reaped) return;
    ::kill(-child->pid, SIGTERM);
    await_deadline(child, Clock::now() + grace_time);
  }

  void await_signal() {
    signals_.async_wait([this](auto error, int signal) {
      if (error) return;
      await_signal();
      if (signal == SIGCHLD) {
        reap();
      } else if (signal == SIGTSTP) {
        suspend();
      } else if (interrupt_ == 0) {
        interrupt_ = signal;
        cancel();
      } else {
        signal_all(SIGKILL);
      }
    });
  }

  void signal_all(int signal) {
    for (const auto& child : running_) {
      if (child->pid > 0) ::kill(-child->pid, signal);
    }
  }

  void suspend() {
    const auto stopped = Clock::now();
    signal_all(SIGSTOP);
    ::raise(SIGSTOP);
    signal_all(SIGCONT);
    for (const auto& child : running_) {
      child->outcome.was_suspended = true;
      await_deadline(child, child->deadline.expiry() + (Clock::now() - stopped));
    }
  }

  // Reaps orphans too, and all before judging any group: a zombie would count as a process left behind.
  void reap() {
    std::vector<ChildPtr> ended;
    int status = 0;
    for (pid_t pid = 0; (pid = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      const auto found = std::ranges::find(running_, pid, [](const auto& child) { return child->pid; });
      if (found == running_.end()) continue;
      Child& child = *ended.emplace_back(*found);
      child.reaped = true;
      child.outcome.seconds = std::chrono::duration<double>(Clock::now() - child.started).count();
      if (child.ending) continue;
      child.outcome.end = WIFSIGNALED(status) ? End::signalled : End::exited;
      child.outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    }
    for (const auto& child : ended) {
      if (child->output.is_open()) {
        await_deadline(child, Clock::now() + drain_time);
      } else {
        finish(child);
      }
    }
  }

  void finish(const ChildPtr& child) {
    if (child->pid > 0) {
      const bool group_remained = ::kill(-child->pid, SIGKILL) == 0;
      warden_.remove_group(child->pid);
      // What was written before the kill. A process that left the group could go on, up to the output limit.
      while (read_some(child)) {
      }
      read_some(child);
      child->outcome.left_processes = !child->ending && (group_remained || child->output.is_open());
      if (child->output.is_open()) child->output.close();
    }
    child->finished = true;
    child->deadline.cancel();
    running_.remove(child);
    if (loud_ == child.get()) pass_loud_turn();
    if (std::exchange(alone_, false)) {
      note_lateness();
      child->outcome.timers_ran_late = lateness_ > tolerated_lateness + (Clock::now() - child->started) / 15;
    }
    remove_tree(child->scratch);
    if (const auto task = std::move(child->task); !cancelled_) task->finish(child->outcome, child->command);
    if (cancelled_) queues_ = {};
    admit();
  }

  Queues& queues_;
  Admission admission_;
  TemporaryFolder scratch_;
  Warden warden_{admission_.most(), scratch_.path()};
  asio::io_context io_{1};
  asio::signal_set signals_{io_};
  asio::steady_timer tick_{io_};
  std::list<ChildPtr> running_;  // oldest first
  std::unique_ptr<char[]> buffer_{new char[read_size]};
  const Child* loud_ = nullptr;
  std::size_t started_ = 0;
  Clock::duration lateness_{};  // of the ticks since a child began to run alone
  Clock::time_point last_awake_;
  int interrupt_ = 0;
  bool ticking_ = false;
  bool just_started_ = false;
  bool alone_ = false;
  bool cancelled_ = false;
};

Pool::Pool(std::size_t cap) : cap_(cap), queues_(std::make_unique<Queues>()) {}

Pool::~Pool() = default;

void Pool::submit(std::unique_ptr<Task> task, Turn turn) {
  auto& queue = turn == Turn::alone ? queues_->alone : queues_->together;
  queue.insert(turn == Turn::next ? queue.begin() : queue.end(), std::move(task));
}

void Pool::run() {
  if (queues_->together.empty() && queues_->alone.empty()) return;
  Loop loop(*queues_, cap_);
  loop_ = &loop;
  loop.run();
  loop_ = nullptr;
}

void Pool::cancel() {
  if (loop_ != nullptr) loop_->cancel();
}

}  // namespace labrun

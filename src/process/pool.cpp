#include "process/pool.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <deque>
#include <list>
#include <utility>

#include "base/error.hpp"
#include "process/admission.hpp"
#include "process/child.hpp"
#include "process/warden.hpp"

namespace labrun {
namespace {

namespace asio = boost::asio;
using namespace std::chrono_literals;
using Clock = Pool::Clock;
using End = Outcome::End;

constexpr auto drain_time = 100ms;  // for output to end once the child itself has
constexpr auto grace_time = 500ms;  // between SIGTERM and SIGKILL
constexpr auto tick_time = 2ms;
constexpr auto reading_time = 50ms;  // between two readings of a child's holdup

// Only one child at a time is read past this, so that many loud ones need little more memory than one.
constexpr std::size_t loud_output = 2 * mebibyte;
constexpr std::size_t read_size = mebibyte / 4;

}  // namespace

class Pool::Children {
 public:
  explicit Children(std::size_t cap) : admission_(cap) {
    signals_.add(SIGCHLD);
    sigset_t none;
    sigemptyset(&none);
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);  // labrun's parent may have left SIGCHLD blocked
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP}) {
      struct sigaction current{};
      ::sigaction(signal, nullptr, &current);
      if (current.sa_handler != SIG_IGN) signals_.add(signal);  // as under nohup
    }
    await_signal();
    await_tick();
  }

  const fs::path& scratch() const { return scratch_.path(); }
  std::size_t size() const { return running_.size() + ended_.size(); }
  bool has_room() const {
    return size() < admission_.assured() || (core_is_idle_ && size() < admission_.most());
  }

  void start(const Command& command, OutputSink& sink, const Spawner& spawner) {
    core_is_idle_ = false;
    just_started_ = true;
    const auto child = std::make_shared<Child>(io_, sink);
    Spawned spawned = spawner(command);
    if (spawned.error != 0) {
      ended_.push_back({&sink, {End::not_started, spawned.error}});
      return;
    }
    child->pid = spawned.pid;
    child->mark = command.mark;
    child->output_limit = command.output_limit;
    child->deadline = child->time_is_up =
        child->started +
        std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(command.timeout));
    child->next_reading = child->started + reading_time;
    if (spawned.report) child->report.assign(spawned.report.release());
    if (spawned.pid > 0) warden_.watch(child->pid);
    await_report(child);
    child->output.assign(spawned.output.release());
    if (spawned.errors) child->errors.assign(spawned.errors.release());
    await_output(child, child->output);
    await_output(child, child->errors);
    running_.push_back(child);
    for (const auto& one : running_) {
      one->outcome.had_company |= running_.size() > 1;
      one->outcome.outnumbered |= running_.size() > admission_.cores();
    }
  }

  Descriptor start_resident(const Command& command, const Descriptor& socket) {
    Spawned spawned = spawn_with(command, socket.get());
    if (spawned.error != 0) return Descriptor();
    warden_.spare(spawned.pid);
    return std::move(spawned.output);
  }

  std::optional<Ended> wait(bool wants_room, Clock::time_point until) {
    wants_room_ = wants_room;
    while (interrupt_ == 0 && ended_.empty() && !(wants_room && has_room()) && Clock::now() < until)
      take_event();
    if (interrupt_ != 0) {
      stop();
      throw Error("interrupted", std::exchange(interrupt_, 0));
    }
    if (ended_.empty()) return std::nullopt;
    Ended first = std::move(ended_.front());
    ended_.pop_front();
    return first;
  }

  // Returns a signal that came since the last wait, or 0.
  int stop() {
    for (const auto& child : running_) end(*child, End::signalled);
    while (!running_.empty()) take_event();
    io_.poll();
    return interrupt_;
  }

 private:
  // The tick wakes labrun all the time, so a longer sleep is the machine's doing.
  void take_event() {
    const auto before = Clock::now();
    const auto were_running = running_.size();
    io_.run_one();
    const auto late = Clock::now() - before - tick_time;
    if (late <= tick_time / 2 || running_.size() != were_running) return;
    for (const auto& child : running_) child->holdup.note_stall(late);
  }

  void await_tick() {
    tick_.expires_after(tick_time);
    tick_.async_wait([this](boost::system::error_code) {
      await_tick();
      meet_deadlines();
      read_one_holdup();
      // Children that end within a tick keep the cores busy by themselves.
      const bool worth_asking = !std::exchange(just_started_, false) && wants_room_ && loud_ == nullptr;
      core_is_idle_ = worth_asking && size() < admission_.most() && admission_.has_idle_core(pids());
    });
  }

  std::vector<pid_t> pids() const {
    std::vector<pid_t> all;
    all.reserve(running_.size());
    for (const auto& child : running_) all.push_back(child->pid);
    return all;
  }

  void read_one_holdup() {
    const auto now = Clock::now();
    const auto due =
        std::ranges::min_element(running_, {}, [](const auto& child) { return child->next_reading; });
    if (due == running_.end() || (*due)->next_reading > now) return;
    if ((*due)->exists()) (*due)->holdup.read_family((*due)->pid);
    (*due)->next_reading = now + reading_time;
  }

  void meet_deadlines() {
    const auto is_due = [now = Clock::now()](const auto& child) { return child->deadline <= now; };
    if (std::ranges::none_of(running_, is_due)) return;
    reap();
    for (const auto& child : std::vector(running_.begin(), running_.end())) {
      if (!is_due(child)) continue;
      if (child->reaped) {
        finish(child);
      } else if (child->ending) {
        child->signal(SIGKILL);
      } else if (!child->held_since) {
        if (child->exists()) child->holdup.read_family(child->pid);
        end(*child, End::timed_out);
      }
    }
  }

  void await_report(const ChildPtr& child) {
    if (!child->report.is_open()) return;
    child->report.async_wait(Pipe::wait_read, [this, child](auto) { read_report(*child); });
  }

  void read_report(Child& child) {
    if (!child.report.is_open()) return;
    const ssize_t count = ::recv(child.report.native_handle(), &child.pid, sizeof child.pid, MSG_DONTWAIT);
    if (count < 0 && errno == EAGAIN) return;
    child.report.close();
    if (child.exists()) return warden_.watch(child.pid);
    child.outcome.code = child.outcome.end == End::timed_out ? ETIMEDOUT : ECHILD;
    child.outcome.end = End::not_started;
    child.reaped = child.ending = true;
    child.deadline = Clock::now();
  }

  void await_output(const ChildPtr& child, Pipe& pipe) {
    if (!pipe.is_open()) return;
    pipe.async_wait(Pipe::wait_read, [this, child, &pipe](auto error) {
      if (error || !pipe.is_open()) return;
      if (!read_some(*child, pipe)) read_some(*child, pipe);  // a short output and its end, in one turn
      if (child->reaped && !child->has_open_pipe()) {
        finish(child);
      } else if (child->bytes < loud_output || !pipe.is_open() || take_loud_turn(*child)) {
        await_output(child, pipe);
      }
    });
  }

  // Returns whether the pipe may hold more.
  bool read_some(Child& child, Pipe& pipe) {
    if (!pipe.is_open()) return false;
    const ssize_t count = ::read(pipe.native_handle(), buffer_.get(), read_size);
    if (count == 0) pipe.close();
    if (count <= 0) return false;
    const std::string_view bytes(buffer_.get(), static_cast<std::size_t>(count));
    child.bytes += bytes.size();
    if (&pipe == &child.errors) child.outcome.errors += bytes;
    if (child.bytes > child.output_limit || (&pipe == &child.output && !child.sink.receive(bytes))) {
      pipe.close();
      end(child, End::too_much_output);
    }
    return bytes.size() == read_size;
  }

  bool take_loud_turn(Child& child) {
    if (loud_ == nullptr) {
      loud_ = &child;
      if (child.output.is_open()) ::fcntl(child.output.native_handle(), F_SETPIPE_SZ, read_size);
    }
    if (loud_ != &child && !child.held_since) child.held_since = Clock::now();
    return loud_ == &child;
  }

  void pass_loud_turn() {
    loud_ = nullptr;
    const auto next =
        std::ranges::find_if(running_, [](const auto& child) { return child->held_since.has_value(); });
    if (next == running_.end()) return;
    const ChildPtr& child = *next;
    const auto waited = Clock::now() - *std::exchange(child->held_since, {});
    child->deadline += waited;
    child->holdup.add_wait(waited);
    take_loud_turn(*child);
    await_output(child, child->output);
    await_output(child, child->errors);
  }

  void end(Child& child, End why) {
    if (std::exchange(child.ending, true)) return;
    child.outcome.end = why;
    // If it has not reported by now, it cannot.
    if (child.report.is_open()) ::shutdown(child.report.native_handle(), SHUT_RD);
    read_report(child);
    if (child.reaped) return;
    child.signal(SIGTERM);
    child.deadline = Clock::now() + grace_time;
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
      } else {
        signal_all(SIGKILL);
      }
    });
  }

  void signal_all(int signal) {
    for (const auto& child : running_) child->signal(signal);
  }

  void suspend() {
    const auto stopped = Clock::now();
    signal_all(SIGSTOP);
    ::raise(SIGSTOP);
    signal_all(SIGCONT);
    const auto pause = Clock::now() - stopped;
    for (const auto& child : running_) {
      child->outcome.was_suspended = true;
      child->deadline += pause;
      child->time_is_up += pause;
    }
  }

  // Reaps orphans too, and all before judging any group: a zombie would count as a process left behind.
  void reap() {
    std::vector<ChildPtr> reaped;
    for (siginfo_t info{}; ::waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
         info = {}) {
      for (const auto& child : running_) read_report(*child);
      const auto found =
          std::ranges::find(running_, info.si_pid, [](const auto& child) { return child->pid; });
      if (found != running_.end()) note_end(*reaped.emplace_back(*found), info);
      ::waitpid(info.si_pid, nullptr, 0);
    }
    for (const auto& child : reaped) {
      if (!child->has_open_pipe()) finish(child);
    }
  }

  static void note_end(Child& child, const siginfo_t& info) {
    const auto now = Clock::now();
    child.reaped = true;
    child.deadline = now + drain_time;
    child.holdup.read_last(child.pid);
    child.outcome.seconds = std::chrono::duration<double>(now - child.started).count();
    if (child.ending) return;
    child.outcome.ended_unseen = now > child.time_is_up;
    child.outcome.end = child.outcome.ended_unseen   ? End::timed_out
                        : info.si_code == CLD_EXITED ? End::exited
                                                     : End::signalled;
    child.outcome.code = info.si_status;
  }

  void finish(const ChildPtr& child) {
    running_.remove(child);
    const bool left_some = child->exists() && warden_.release(child->pid, child->mark);
    for (Pipe* pipe : {&child->output, &child->errors}) {
      // What was written before the kill. A process that got away could go on, up to the output limit.
      while (read_some(*child, *pipe)) {
      }
      read_some(*child, *pipe);
      child->outcome.left_processes |= !child->ending && (left_some || pipe->is_open());
      if (pipe->is_open()) pipe->close();
    }
    if (loud_ == child.get()) pass_loud_turn();
    child->outcome.held_back = std::min(child->holdup.seconds(), child->outcome.seconds);
    ended_.push_back({&child->sink, std::move(child->outcome)});
  }

  Admission admission_;
  asio::io_context io_{1};
  asio::signal_set signals_{
      io_};  // outlives the warden and the folder, so that no signal leaves either behind
  asio::steady_timer tick_{io_};
  TemporaryFolder scratch_;
  Warden warden_{admission_.most(), scratch_.path()};
  std::list<ChildPtr> running_;  // oldest first
  std::deque<Ended> ended_;
  std::unique_ptr<char[]> buffer_{new char[read_size]};
  const Child* loud_ = nullptr;
  int interrupt_ = 0;
  bool wants_room_ = false;
  bool core_is_idle_ = false;
  bool just_started_ = false;
};

Pool::Pool(std::size_t cap) : children_(std::make_unique<Children>(cap)) {}

Pool::~Pool() {
  int signal = 0;
  try {
    signal = children_->stop();
  } catch (const std::exception&) {
    signal = 0;  // a sink has failed; the warden kills what is left
  }
  children_.reset();
  if (signal != 0) ::raise(signal);
}

const fs::path& Pool::scratch() const {
  return children_->scratch();
}

std::size_t Pool::size() const {
  return children_->size();
}

bool Pool::has_room() const {
  return children_->has_room();
}

void Pool::start(const Command& command, OutputSink& sink, const Spawner& spawner) {
  children_->start(command, sink, spawner);
}

Descriptor Pool::start_resident(const Command& command, const Descriptor& socket) {
  return children_->start_resident(command, socket);
}

std::optional<Pool::Ended> Pool::wait(bool wants_room, Clock::time_point until) {
  return children_->wait(wants_room, until);
}

}  // namespace labrun

// After a cancel every await throws, until clean-up opts out; then it has no time budget either.

#include <array>

#include "_report.hpp"

using namespace report;

// Stands for a resource that is released with no await.
class Guard {
 public:
  explicit Guard(bool& released) : released_(released) {}
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard() { released_ = true; }

 private:
  bool& released_;
};

// What clean-up does about the cancel before it awaits.
enum class Prepare { nothing, stop_throwing, reset_state, disable_cancellation };

awaitable<std::string> work_then_clean_up(Prepare prepare, milliseconds clean_up) {
  // C++ has no finally, and co_await does not compile inside a catch block, so the error is kept for later.
  std::exception_ptr cancel;
  try {
    co_await sleep_for(10s);
    co_return "'slept'";
  } catch (...) {
    cancel = std::current_exception();
  }

  if (prepare == Prepare::stop_throwing) co_await this_coro::throw_if_cancelled(false);
  if (prepare == Prepare::reset_state) co_await this_coro::reset_cancellation_state();
  if (prepare == Prepare::disable_cancellation) {
    co_await this_coro::reset_cancellation_state(asio::disable_cancellation());
  }
  try {
    co_await sleep_for(clean_up);
    row("the await in clean-up", "completes");
  } catch (const boost::system::system_error&) {
    row("the await in clean-up", "is cut short");
  }
  std::rethrow_exception(cancel);
}

awaitable<void> cancel(Task& task, int times) {
  for (int count = 0; count < times; ++count) {
    co_await settle();
    task.cancel();
  }
}

awaitable<std::string> hold_a_guard(bool& released) {
  const Guard guard(released);
  co_await sleep_for(10s);
  co_return "'slept'";
}

awaitable<void> a_destructor_runs_whole() {
  section("Clean-up with no await");
  bool released = false;
  Task task(co_await this_coro::executor, hold_a_guard(released));
  co_await cancel(task, 1);
  row("awaiting the task", co_await outcome(task.join()));
  row("the destructor ran", true_false(released));
}

awaitable<void> time_the_clean_up(std::string_view title, Prepare prepare) {
  section(title);
  const std::array clean_ups{50ms, 300ms};
  for (const milliseconds clean_up : clean_ups) {
    row("clean-up asks for", in_seconds(clean_up));
    Task task(co_await this_coro::executor, work_then_clean_up(prepare, clean_up));
    co_await cancel(task, 1);
    const Stopwatch watch;
    co_await outcome(task.join());
    row("cancel() to end of task", watch.read());
  }
}

std::string describe_mask(asio::cancellation_type mask) {
  return "a mask, " + std::to_string(static_cast<unsigned>(mask));
}

awaitable<std::string> read_the_state_after_each_cancel() {
  co_await this_coro::throw_if_cancelled(false);
  const asio::cancellation_state state = co_await this_coro::cancellation_state;
  try {
    co_await sleep_for(10s);
  } catch (const boost::system::system_error&) {
    row("after cancel() 1: cancelling()", describe_mask(state.cancelled()));
  }
  try {
    co_await sleep_for(300ms);
    row("the await in clean-up", "completes");
  } catch (const boost::system::system_error&) {
    row("after cancel() 2: cancelling()", describe_mask(state.cancelled()));
    row("the await in clean-up", "is cut short");
    throw;
  }
  co_return "'cleaned up'";
}

awaitable<void> a_second_cancel_cuts_clean_up() {
  section("A second cancel() cuts clean-up");
  Task task(co_await this_coro::executor, read_the_state_after_each_cancel());
  co_await cancel(task, 2);
  row("awaiting the task", co_await outcome(task.join()));
}

awaitable<void> cancel_twice(std::string_view title, Prepare prepare) {
  section(title);
  const Stopwatch watch;
  Task task(co_await this_coro::executor, work_then_clean_up(prepare, 100ms));
  co_await cancel(task, 2);
  row("awaiting the task", co_await outcome(task.join()));
  row("the task ends at", watch.read());
}

awaitable<std::string> swallow_the_cancel() {
  try {
    co_await sleep_for(10s);
  } catch (const boost::system::system_error&) {
    log("caught the cancel");
  }
  try {
    co_await sleep_for(10ms);
    row("the next await", "returns");
  } catch (const boost::system::system_error&) {
    row("the next await", "raises " + describe(std::current_exception()));
  }
  co_return "'value'";
}

awaitable<void> a_swallowed_cancel_comes_back() {
  section("A task that swallows the cancel");
  Task task(co_await this_coro::executor, swallow_the_cancel());
  co_await cancel(task, 1);
  row("awaiting the task", co_await outcome(task.join()));
}

struct Traces {
  bool caught = false;
  bool released = false;
};

awaitable<std::string> leftover(Traces& traces) {
  const Guard guard(traces.released);
  try {
    co_await sleep_for(200ms);
  } catch (...) {
    traces.caught = true;
    throw;
  }
  co_return "'finished'";
}

void run_waits_for_a_leftover_and_does_not_cancel_it() {
  section("Shutdown with a leftover task");
  Traces traces;
  asio::io_context context;
  const Task task(context.get_executor(), leftover(traces));
  const Stopwatch watch;
  context.run();
  row("run() lasts", watch.read());
  row("the leftover task", task.state());
}

void stop_cancels_nothing_and_destruction_only_destroys() {
  section("Shutdown by stop(), then destruction");
  Traces traces;
  {
    asio::io_context context;
    asio::co_spawn(context, leftover(traces), asio::detached);
    asio::steady_timer timer(context, 50ms);
    timer.async_wait([&context](boost::system::error_code) { context.stop(); });
    const Stopwatch watch;
    context.run();
    row("run() lasts", watch.read());
    row("after stop(): the catch block ran", true_false(traces.caught));
    row("after stop(): the destructor ran", true_false(traces.released));
  }
  row("after destruction: the catch block ran", true_false(traces.caught));
  row("after destruction: the destructor ran", true_false(traces.released));
}

int main() try {
  begin();
  run(a_destructor_runs_whole());
  run(time_the_clean_up("Clean-up that awaits", Prepare::nothing));
  run(time_the_clean_up("Clean-up after throw_if_cancelled(false)", Prepare::stop_throwing));
  run(time_the_clean_up("Clean-up after reset_cancellation_state()", Prepare::reset_state));
  run(a_second_cancel_cuts_clean_up());
  run(cancel_twice("A second cancel() after reset_cancellation_state()", Prepare::reset_state));
  run(cancel_twice("A second cancel() against protected clean-up", Prepare::disable_cancellation));
  run(a_swallowed_cancel_comes_back());
  run_waits_for_a_leftover_and_does_not_cancel_it();
  stop_cancels_nothing_and_destruction_only_destroys();
} catch (...) {
  return failed();
}

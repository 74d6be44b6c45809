// Asio has three ways to shield a job, and only spawning it apart lets the waiter leave.

#include <boost/asio/experimental/awaitable_operators.hpp>

#include "_report.hpp"

using namespace report;
using namespace asio::experimental::awaitable_operators;

awaitable<std::string> work(milliseconds duration) {
  try {
    co_await sleep_for(duration);
  } catch (const boost::system::system_error&) {
    log("the job is cancelled");
    throw;
  }
  log("the job finishes");
  co_return "'result'";
}

// The job has its own signal, and join() waits for an event, so no cancel passes from waiter to job.
awaitable<void> a_job_spawned_apart_outlives_its_waiter() {
  section("Cancel the waiter");
  const auto executor = co_await this_coro::executor;
  const Stopwatch watch;
  Task job(executor, work(100ms));
  Task waiter(executor, job.join());
  co_await settle();
  waiter.cancel();
  row("awaiting the waiter", co_await outcome(waiter.join()));
  row("the waiter leaves at", watch.read());
  row("the job, then", job.state());
  row("awaiting the job", co_await outcome(job.join()));
  row("the job ends at", watch.read());
}

awaitable<std::string> join_under_timeout(Task& job, milliseconds limit) {
  auto deadline = sleep_for(limit);
  const auto winner = co_await (job.join() || std::move(deadline));
  co_return "variant index " + std::to_string(winner.index());
}

awaitable<void> a_deadline_frees_the_waiter_only() {
  section("A shielded job under a deadline");
  const Stopwatch watch;
  Task job(co_await this_coro::executor, work(250ms));
  row("outside", co_await outcome(join_under_timeout(job, 50ms)));
  row("the waiter leaves at", watch.read());
  row("awaiting the job", co_await outcome(job.join()));
  row("the job ends at", watch.read());
}

awaitable<std::string> wait_through_an_empty_slot() {
  const auto executor = co_await this_coro::executor;
  auto deaf = asio::bind_cancellation_slot(asio::cancellation_slot(), use_awaitable);
  const std::string result = co_await asio::co_spawn(executor, work(100ms), deaf);
  co_await sleep_for(50ms);  // This await shows whether the cancel was remembered.
  co_return result;
}

awaitable<std::string> wait_with_cancellation_disabled() {
  co_await this_coro::reset_cancellation_state(asio::disable_cancellation());
  const std::string result = co_await work(100ms);
  co_await this_coro::reset_cancellation_state();
  co_await sleep_for(50ms);  // This await shows whether the cancel was remembered.
  co_return result;
}

awaitable<void> cancel_the_waiter(awaitable<std::string> wait) {
  const Stopwatch watch;
  Task waiter(co_await this_coro::executor, std::move(wait));
  co_await settle();
  waiter.cancel();
  row("awaiting the waiter", co_await outcome(waiter.join()));
  row("the waiter leaves at", watch.read());
}

awaitable<void> an_empty_slot_holds_the_waiter_too() {
  section("Cancel a waiter behind an empty cancellation slot");
  co_await cancel_the_waiter(wait_through_an_empty_slot());
}

awaitable<void> disable_cancellation_loses_the_cancel() {
  section("Cancel a waiter under disable_cancellation");
  co_await cancel_the_waiter(wait_with_cancellation_disabled());
}

int main() try {
  begin();
  run(a_job_spawned_apart_outlives_its_waiter());
  run(a_deadline_frees_the_waiter_only());
  run(an_empty_slot_holds_the_waiter_too());
  run(disable_cancellation_loses_the_cancel());
} catch (...) {
  return failed();
}

// A deadline made with || throws nothing, and it loses an error that comes before the limit.

#include <stdexcept>

#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/experimental/parallel_group.hpp>

#include "_report.hpp"

using namespace report;
using namespace asio::experimental::awaitable_operators;

// || ends with the first operand that succeeds. Index 0 is the body's value; index 1 is the deadline.
awaitable<std::string> under_timeout(awaitable<std::string> body, milliseconds limit) {
  const auto winner = co_await (std::move(body) || sleep_for(limit));
  co_return "variant index " + std::to_string(winner.index());
}

// wait_for_one ends with the first operation that completes, whether it succeeds or fails.
awaitable<std::string> under_wait_for_one(awaitable<std::string> body, milliseconds limit) {
  const auto executor = co_await this_coro::executor;
  asio::steady_timer deadline(executor, limit);
  auto race = asio::experimental::make_parallel_group(
      asio::co_spawn(executor, std::move(body), asio::deferred), deadline.async_wait(asio::deferred));
  const auto [order, error, value, deadline_error] =
      co_await race.async_wait(asio::experimental::wait_for_one(), use_awaitable);
  if (order[0] == 0 && error) std::rethrow_exception(error);
  co_return order[0] == 0 ? value : "with the deadline first";
}

awaitable<void> report_the_block(awaitable<std::string> block) {
  const Stopwatch watch;
  row("outside", co_await outcome(std::move(block)));
  row("the block lasts", watch.read());
}

awaitable<std::string> slow_body() {
  try {
    co_await sleep_for(10s);
  } catch (...) {
    row("inside", "raises " + describe(std::current_exception()));
    throw;
  }
  co_return "'slept'";
}

awaitable<std::string> stubborn_body() {
  co_await this_coro::throw_if_cancelled(false);
  try {
    co_await sleep_for(10s);
  } catch (const boost::system::system_error&) {
    log("caught the cancel, under throw_if_cancelled(false)");
  }
  co_await sleep_for(100ms);
  log("the body returns 'value'");
  co_return "'value'";
}

awaitable<std::string> failing_body() {
  co_await sleep_for(50ms);
  throw std::runtime_error("the body's error");
}

awaitable<void> the_deadline_is_a_value_not_an_error() {
  section("The deadline fires");
  co_await report_the_block(under_timeout(slow_body(), 50ms));
}

awaitable<void> wait_for_one_tells_which_came_first() {
  section("The deadline fires under wait_for_one");
  co_await report_the_block(under_wait_for_one(slow_body(), 50ms));
}

awaitable<void> a_late_value_is_awaited_and_dropped() {
  section("The body swallows the cancel and works on");
  co_await report_the_block(under_timeout(stubborn_body(), 50ms));
}

awaitable<void> an_outside_cancel_fails_both_operands() {
  section("A cancel from outside");
  Task task(co_await this_coro::executor, under_timeout(slow_body(), 5s));
  co_await settle();
  task.cancel();
  row("outside", co_await outcome(task.join()));
}

awaitable<void> an_early_error_is_lost() {
  section("The body fails before the deadline");
  co_await report_the_block(under_timeout(failing_body(), 200ms));
}

awaitable<void> wait_for_one_keeps_the_early_error() {
  section("The body fails before the deadline, under wait_for_one");
  co_await report_the_block(under_wait_for_one(failing_body(), 200ms));
}

int main() try {
  begin();
  run(the_deadline_is_a_value_not_an_error());
  run(wait_for_one_tells_which_came_first());
  run(a_late_value_is_awaited_and_dropped());
  run(an_outside_cancel_fails_both_operands());
  run(an_early_error_is_lost());
  run(wait_for_one_keeps_the_early_error());
} catch (...) {
  return failed();
}

// && cancels the siblings of a failed child but keeps one error; a parallel group keeps them all.

#include <set>
#include <stdexcept>

#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/asio/experimental/parallel_group.hpp>

#include "_report.hpp"

using namespace report;
using namespace asio::experimental::awaitable_operators;

using Names = std::set<char>;

std::string listed(const Names& names) {
  std::string text;
  for (const char name : names) {
    if (!text.empty()) text += ", ";
    text += name;
  }
  return text.empty() ? "none" : text;
}

awaitable<void> sibling(char name, Names& cancelled) {
  try {
    co_await sleep_for(200ms);
  } catch (const boost::system::system_error&) {
    cancelled.insert(name);
    throw;
  }
}

awaitable<void> fail_later(const char* message) {
  co_await sleep_for(50ms);
  throw std::runtime_error(message);
}

awaitable<void> fail_now(const char* message) {
  throw std::runtime_error(message);
  co_return;
}

// Its timer is cancelled by hand, so it ends exactly as a cancelled coroutine does.
awaitable<void> end_as_cancelled() {
  const auto executor = co_await this_coro::executor;
  asio::steady_timer timer(executor, 10s);
  asio::post(executor, [&timer] { timer.cancel(); });
  co_await timer.async_wait(use_awaitable);
}

awaitable<std::string> run_group(awaitable<void> children) {
  co_await std::move(children);
  co_return "nothing";
}

awaitable<void> the_left_siblings_abort_hides_the_error() {
  section("One child fails");
  Names cancelled;
  const Stopwatch watch;
  auto children = sibling('a', cancelled) && (sibling('b', cancelled) && fail_later("the child's error"));
  row("the group", co_await outcome(run_group(std::move(children))));
  row("the group lasts", watch.read());
  row("siblings cancelled", listed(cancelled));
}

awaitable<void> the_error_survives_as_the_left_operand() {
  section("One child fails, as the left operand");
  Names cancelled;
  row("the group", co_await outcome(run_group(fail_later("the child's error") && sibling('a', cancelled))));
  row("siblings cancelled", listed(cancelled));
}

awaitable<void> of_two_errors_only_the_left_is_kept() {
  section("Two children fail in one turn");
  row("the group", co_await outcome(run_group(fail_now("the left error") && fail_now("the right error"))));
}

awaitable<void> a_cancelled_child_fails_the_group() {
  section("A child ends as cancelled");
  Names cancelled;
  row("the group", co_await outcome(run_group(sibling('a', cancelled) && end_as_cancelled())));
  row("siblings cancelled", listed(cancelled));
}

awaitable<void> an_outside_cancel_is_wrapped() {
  section("The parent is cancelled from outside");
  Names cancelled;
  Task parent(co_await this_coro::executor, run_group(sibling('a', cancelled) && sibling('b', cancelled)));
  co_await settle();
  parent.cancel();
  row("the group", co_await outcome(parent.join()));
  row("siblings cancelled", listed(cancelled));
}

template <typename Condition>
awaitable<void> report_a_parallel_group(Condition condition) {
  const auto executor = co_await this_coro::executor;
  Names cancelled;
  const Stopwatch watch;
  auto group = asio::experimental::make_parallel_group(
      asio::co_spawn(executor, sibling('a', cancelled), asio::deferred),
      asio::co_spawn(executor, fail_later("the child's error"), asio::deferred),
      asio::co_spawn(executor, sibling('b', cancelled), asio::deferred));
  const auto [order, first, second, third] = co_await group.async_wait(condition, use_awaitable);
  row("the outcomes", "[" + describe(first) + ", " + describe(second) + ", " + describe(third) + "]");
  row("the group lasts", watch.read());
  row("siblings cancelled", listed(cancelled));
}

awaitable<void> wait_for_one_error_is_like_a_task_group() {
  section("One child fails under wait_for_one_error");
  co_await report_a_parallel_group(asio::experimental::wait_for_one_error());
}

awaitable<void> wait_for_all_is_like_gather_with_return_exceptions() {
  section("Collecting every outcome");
  log("under wait_for_all");
  co_await report_a_parallel_group(asio::experimental::wait_for_all());
}

int main() try {
  begin();
  run(the_left_siblings_abort_hides_the_error());
  run(the_error_survives_as_the_left_operand());
  run(of_two_errors_only_the_left_is_kept());
  run(a_cancelled_child_fails_the_group());
  run(an_outside_cancel_is_wrapped());
  run(wait_for_one_error_is_like_a_task_group());
  run(wait_for_all_is_like_gather_with_return_exceptions());
} catch (...) {
  return failed();
}

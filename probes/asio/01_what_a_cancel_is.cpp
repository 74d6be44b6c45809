// In Asio a cancel is an ordinary error, operation_aborted, and ordinary handlers catch it.

#include <system_error>

#include "_report.hpp"

using namespace report;

awaitable<std::string> cancel_a_live_task(awaitable<std::string> work) {
  Task task(co_await this_coro::executor, std::move(work));
  co_await settle();
  task.cancel();
  co_return co_await task.join();
}

awaitable<std::string> keep_the_error(std::exception_ptr& kept) {
  try {
    co_await sleep_for(10s);
  } catch (...) {
    kept = std::current_exception();
  }
  co_return "";
}

template <typename Handled>
bool is_caught_as(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Handled&) {
    return true;
  } catch (...) {
    return false;
  }
}

awaitable<void> what_a_cancel_is() {
  section("What a cancel is");
  std::exception_ptr cancel;
  co_await cancel_a_live_task(keep_the_error(cancel));
  row("a cancel arrives as", describe(cancel));
  row("a boost::system::system_error", true_false(is_caught_as<boost::system::system_error>(cancel)));
}

awaitable<void> which_handler_catches_it() {
  section("Which handler catches it");
  std::exception_ptr cancel;
  co_await cancel_a_live_task(keep_the_error(cancel));
  const auto verdict = [](const std::string& handler, bool caught) {
    return "catch (" + handler + ") " + (caught ? "catches it" : "misses it");
  };
  row("the handler for ordinary errors", verdict("std::exception&", is_caught_as<std::exception>(cancel)));
  row("the handler for system errors",
      verdict("std::system_error&", is_caught_as<std::system_error>(cancel)));
  row("the handler for everything", verdict("...", cancel != nullptr));
}

template <typename Handled>
awaitable<std::string> sleep_under_handler() {
  try {
    co_await sleep_for(10s);
  } catch (const Handled&) {
    co_return "'swallowed'";
  }
  co_return "'slept'";
}

awaitable<void> a_live_task_under_each_handler() {
  section("A live task under each handler");
  row("catch (std::exception&)", co_await outcome(cancel_a_live_task(sleep_under_handler<std::exception>())));
  row("catch (std::system_error&)",
      co_await outcome(cancel_a_live_task(sleep_under_handler<std::system_error>())));
}

awaitable<std::string> note_the_progress(bool& started, bool& passed_the_await) {
  started = true;
  co_await sleep_for(50ms);
  passed_the_await = true;
  co_return "'slept'";
}

awaitable<void> a_cancel_before_the_first_step() {
  section("A cancel before the first step");
  bool started = false;
  bool passed_the_await = false;
  Task task(co_await this_coro::executor, note_the_progress(started, passed_the_await));
  row("co_spawn itself started the body", true_false(started));
  task.cancel();
  row("awaiting the task", co_await outcome(task.join()));
  row("the body started", true_false(started));
  row("the body passed its first await", true_false(passed_the_await));
}

int main() try {
  begin();
  run(what_a_cancel_is());
  run(which_handler_catches_it());
  run(a_live_task_under_each_handler());
  run(a_cancel_before_the_first_step());
} catch (...) {
  return failed();
}

// What the Asio probes share: sections, rows and log lines, and a handle on a spawned coroutine.
//
// g++ 12 miscompiles an aggregate or a capturing lambda made as a temporary inside a co_await expression,
// so the probes' coroutines are all named functions.
#pragma once

#include <chrono>
#include <exception>
#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <boost/asio.hpp>

namespace asio = boost::asio;
namespace this_coro = asio::this_coro;
using asio::awaitable;
using asio::use_awaitable;
using std::chrono::milliseconds;
using namespace std::chrono_literals;

namespace report {

inline void begin() {
  std::cout << std::unitbuf << "Boost.Asio\n";
}

inline void section(std::string_view title) {
  static int number = 0;
  std::cout << "\n== " << ++number << ". " << title << '\n';
}

inline void row(std::string_view label, std::string_view value) {
  std::cout << "  " << std::left << std::setw(46) << label << "  " << value << '\n';
}

inline void log(std::string_view text) {
  std::cout << "    | " << text << '\n';
}

// Spelt as Python spells them, so that equal answers compare equal in a matrix.
inline std::string_view true_false(bool fact) {
  return fact ? "True" : "False";
}

inline std::string in_seconds(std::chrono::duration<double> duration) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << duration.count() << " s";
  return text.str();
}

// Measures the time since it was made.
class Stopwatch {
 public:
  std::string read() const { return in_seconds(std::chrono::steady_clock::now() - start_); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Asio's errors are named by their code, since their what() varies with the place that threw them.
inline std::string describe(const std::exception_ptr& thrown) {
  if (!thrown) return "no error";
  try {
    std::rethrow_exception(thrown);
  } catch (const boost::system::system_error& error) {
    return error.code() == asio::error::operation_aborted ? "operation_aborted" : error.code().message();
  } catch (const asio::multiple_exceptions& errors) {
    return "multiple_exceptions[" + describe(errors.first_exception()) + "]";
  } catch (const std::exception& error) {
    return error.what();
  }
}

// Awaits the work and says what it returns or raises.
inline awaitable<std::string> outcome(awaitable<std::string> work) {
  try {
    const std::string value = co_await std::move(work);
    co_return "returns " + value;
  } catch (...) {
    co_return "raises " + describe(std::current_exception());
  }
}

inline awaitable<void> sleep_for(milliseconds duration) {
  asio::steady_timer timer(co_await this_coro::executor, duration);
  co_await timer.async_wait(use_awaitable);
}

// Lets every other coroutine run on to its next real wait.
inline awaitable<void> settle() {
  const auto executor = co_await this_coro::executor;
  for (int turn = 0; turn < 10; ++turn) co_await asio::post(executor, use_awaitable);
}

// A spawned coroutine with a cancellation signal of its own, and an event that is set when it ends.
// It must outlive the coroutine.
class Task {
 public:
  Task(const asio::any_io_executor& executor, awaitable<std::string> work)
      : ended_(executor, asio::steady_timer::time_point::max()) {
    auto on_end = [this](const std::exception_ptr& error, std::string value) {
      error_ = error;
      value_ = std::move(value);
      ended_.cancel();
    };
    asio::co_spawn(executor, std::move(work), asio::bind_cancellation_slot(signal_.slot(), on_end));
  }
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  void cancel() { signal_.emit(asio::cancellation_type::terminal); }

  // Where the coroutine stands now, without waiting for it.
  std::string state() const {
    if (!value_) return "running";
    return error_ ? "raised " + describe(error_) : "returned " + *value_;
  }

  // Returns or throws as the coroutine did. Cancelling this wait does not reach the coroutine.
  awaitable<std::string> join() {
    if (!value_) {
      try {
        co_await ended_.async_wait(use_awaitable);
      } catch (const boost::system::system_error&) {
        if (!value_) throw;  // The event is set by cancelling its timer; any other abort is the waiter's own.
      }
    }
    if (error_) std::rethrow_exception(error_);
    co_return *value_;
  }

 private:
  asio::cancellation_signal signal_;
  asio::steady_timer ended_;
  std::exception_ptr error_;
  std::optional<std::string> value_;
};

// Runs one scenario to its end on a fresh io_context.
inline void run(awaitable<void> scenario) {
  asio::io_context context;
  asio::co_spawn(context, std::move(scenario), [](const std::exception_ptr& error) {
    if (error) std::rethrow_exception(error);
  });
  context.run();
}

// For main's catch block: reports what a scenario threw and gives the exit status.
inline int failed() {
  std::cerr << "the probe failed: " << describe(std::current_exception()) << '\n';
  return 1;
}

}  // namespace report

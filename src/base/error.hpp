#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace labrun {

// labrun's own failure, as opposed to a probe's. `main` prints it and exits 2 or, if it carries a signal,
// dies by that signal once the stack has unwound and the children are gone.
struct Error : std::runtime_error {
  explicit Error(const std::string& message, int signal = 0) : std::runtime_error(message), signal(signal) {}
  int signal;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace labrun

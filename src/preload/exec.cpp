// Wrappers for the ways in which a program ends: by becoming another, which must get the library too, or
// by exiting. The guard refuses any exec that does not come through here.
#include <cstdarg>

#include "attempt.hpp"
#include "libc.hpp"
#include "seal.hpp"
#include "timers.hpp"

namespace labrun::clock {
namespace {

// A null-terminated list of arguments or variables. It does not allocate, as exec may follow a signal.
class Strings {
 public:
  void add(const char* text) {
    if (size_ + 1 == items_.size()) give_up("runs a program with too many arguments or variables");
    items_[size_++] = const_cast<char*>(text);
  }

  // Takes execl's arguments, and the null that ends them.
  void add_all(const char* first, va_list& rest) {
    for (const char* text = first; text != nullptr; text = va_arg(rest, const char*)) add(text);
  }

  char* const* data() const { return items_.data(); }

 private:
  std::array<char*, 1024> items_{};
  std::size_t size_ = 0;
};

// An exit must read the clock: work after the last wait may take the probe past its timeout.
__attribute__((destructor)) void check_time_at_exit() {
  elapsed();
}

}  // namespace

LABRUN_WRAPPER int execve(const char* path, char* const arguments[], char* const environment[]) noexcept {
  if (access(path, X_OK) != 0) return -1;                         // shells search PATH by trying each folder
  if (is_sealed()) give_up("runs another program after a wait");  // which could not start under the seal
  if (!detail::can_preload_file(path)) give_up("runs a program that cannot load the fast clock");
  if (next_timer() != never) give_up("runs another program with a timer set");

  Strings variables;
  for (char* const* at = environment; at != nullptr && *at != nullptr; ++at) {
    if (std::string_view(*at).starts_with("LD_PRELOAD=")) give_up("preloads a library of its own");
    variables.add(*at);
  }
  for (const char* entry : hidden_variables()) variables.add(entry);

  page().loaded = 0;  // for the next program to set
  LABRUN_REAL(syscall)(SYS_execve, path, arguments, variables.data(), permit(SYS_execve));
  page().loaded = 1;
  return -1;
}

LABRUN_WRAPPER int execvpe(const char* name, char* const arguments[], char* const environment[]) noexcept {
  detail::Path found;
  if (!detail::find_program(name, found)) give_up("runs a program that is not there");
  return execve(found.data(), arguments, environment);
}

LABRUN_WRAPPER int execv(const char* path, char* const arguments[]) noexcept {
  return execve(path, arguments, environ);
}

LABRUN_WRAPPER int execvp(const char* name, char* const arguments[]) noexcept {
  return execvpe(name, arguments, environ);
}

LABRUN_WRAPPER int execl(const char* path, const char* first, ...) noexcept {
  Strings arguments;
  va_list rest;
  va_start(rest, first);
  arguments.add_all(first, rest);
  va_end(rest);
  return execve(path, arguments.data(), environ);
}

LABRUN_WRAPPER int execlp(const char* name, const char* first, ...) noexcept {
  Strings arguments;
  va_list rest;
  va_start(rest, first);
  arguments.add_all(first, rest);
  va_end(rest);
  return execvpe(name, arguments.data(), environ);
}

LABRUN_WRAPPER int execle(const char* path, const char* first, ...) noexcept {
  Strings arguments;
  va_list rest;
  va_start(rest, first);
  arguments.add_all(first, rest);
  char* const* environment = va_arg(rest, char* const*);
  va_end(rest);
  return execve(path, arguments.data(), environment);
}

LABRUN_WRAPPER void _exit(int status) {
  check_time_at_exit();
  LABRUN_REAL(_exit)(status);
  __builtin_unreachable();
}

LABRUN_WRAPPER void _Exit(int status) noexcept {
  _exit(status);
}

}  // namespace labrun::clock

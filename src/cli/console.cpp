#include "cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/unicode.hpp"
#include "report/github.hpp"

namespace labrun {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";
constexpr std::size_t least_width = 40;

}  // namespace

Console::Console(const Options& options)
    : people_(options.json == "-" || options.junit == "-" ? STDERR_FILENO : STDOUT_FILENO),
      is_terminal_(::isatty(people_) == 1 && environment_variable("TERM") != "dumb"),
      on_github_(environment_variable("GITHUB_ACTIONS") == "true"),
      style_{options.color == "always" ||
             (options.color == "auto" && is_terminal_ && environment_variable("NO_COLOR").empty())} {
  winsize size{};
  if (is_terminal_ && ::ioctl(people_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    width_ = std::max<std::size_t>(size.ws_col, least_width);
  }
}

Console::~Console() {
  if (progress_shown_) write_all(people_, erase_line);
}

void Console::print(std::string_view text) {
  write(people_, on_github_ ? without_workflow_commands(text) : text);
}

void Console::warn(std::string_view text) {
  write(STDERR_FILENO, on_github_ ? without_workflow_commands(text) : text);
}

void Console::write_report(const std::string& destination, std::string_view text) {
  std::error_code ignored;
  if (destination == "-") {
    write(STDOUT_FILENO, text);
  } else if (destination.starts_with("/dev/") || fs::is_other(destination, ignored)) {
    append_to_file(destination, text);  // /dev/null or a pipe, which must not be replaced
  } else {
    replace_file(destination, text);
  }
}

void Console::progress(std::string_view text) {
  if (!is_terminal_) return;
  write(people_, style_.dim(wrap(text, width_ - 1).front()));
  progress_shown_ = true;
}

void Console::write(int descriptor, std::string_view text) {
  if (std::exchange(progress_shown_, false)) write_all(people_, erase_line);
  if (write_all(descriptor, text)) return;
  throw Error(fmt::format("cannot write the output: {}", std::strerror(errno)), errno == EPIPE ? SIGPIPE : 0);
}

}  // namespace labrun

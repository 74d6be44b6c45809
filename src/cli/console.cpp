#include "cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <utility>

#include "base/environment.hpp"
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
      on_github_(is_on_github()),
      style_{options.color == "always" ||
             (options.color == "auto" && is_terminal_ && environment_variable("NO_COLOR").empty())} {
  winsize size{};
  if (is_terminal_ && ::ioctl(people_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    width_ = std::max<std::size_t>(size.ws_col, least_width);
  }
}

void Console::print(std::string_view text) {
  write(people_, on_github_ ? without_workflow_commands(text) : text);
}

void Console::warn(std::string_view text) {
  write(STDERR_FILENO, on_github_ ? without_workflow_commands(text) : text);
}

void Console::print_report(std::string_view text) {
  const bool is_structured = text.starts_with('{') || text.starts_with("<?xml");
  write(STDOUT_FILENO, !on_github_ ? std::string(text)
                                   : (is_structured ? report_without_workflow_commands(text)
                                                    : without_workflow_commands(text)));
}

void Console::flush() {
  write(people_, "");
  outbox_.flush();
}

void Console::progress(std::string_view text) {
  if (!is_terminal_ || text == progress_) return;
  write(people_, style_.dim(wrap(text, width_ - 1).front()));
  progress_ = text;
}

void Console::write(int descriptor, std::string_view text) {
  if (!std::exchange(progress_, "").empty()) outbox_.send(people_, std::string(erase_line));
  outbox_.send(descriptor, std::string(text));
}

}  // namespace labrun

#pragma once

#include <string>
#include <string_view>

#include "cli/options.hpp"
#include "process/outbox.hpp"
#include "report/style.hpp"

namespace labrun {

// labrun's standard output and error. A write that fails is an Error, so a lost report is never a pass.
class Console {
 public:
  explicit Console(const Options& options);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  const Style& style() const { return style_; }
  std::size_t width() const { return width_; }

  // For people: to stdout, or to stderr while stdout carries a report.
  void print(std::string_view text);
  void warn(std::string_view text);

  // Workflow commands, which `print` would disarm.
  void annotate(std::string_view commands) { write(people_, commands); }

  // For programs: to stdout.
  void print_report(std::string_view text);

  // Waits until all has been written. Nothing else here does.
  void flush();

  // Replaces the one progress line. Does nothing unless on a terminal.
  void progress(std::string_view text);

 private:
  void write(int descriptor, std::string_view text);

  int people_;
  bool is_terminal_;
  bool on_github_;
  Style style_;
  std::size_t width_ = 100;
  std::string progress_;  // as it is shown now
  Outbox outbox_;
};

}  // namespace labrun

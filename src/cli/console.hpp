#pragma once

#include <string>
#include <string_view>

#include "cli/options.hpp"
#include "report/style.hpp"

namespace labrun {

// labrun's standard output and error. A write that fails is an Error, so a lost report is never a pass.
class Console {
 public:
  explicit Console(const Options& options);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  const Style& style() const { return style_; }
  std::size_t width() const { return width_; }

  // For people: to stdout, or to stderr while stdout carries a report.
  void print(std::string_view text);
  void warn(std::string_view text);

  // Workflow commands, which `print` would disarm.
  void annotate(std::string_view commands) { write(people_, commands); }

  // For programs: as it is, to a file or, for "-", to stdout.
  void write_report(const std::string& destination, std::string_view text);

  // Replaces the one progress line. Does nothing unless on a terminal.
  void progress(std::string_view text);

 private:
  void write(int descriptor, std::string_view text);

  int people_;
  bool is_terminal_;
  bool on_github_;
  Style style_;
  std::size_t width_ = 100;
  bool progress_shown_ = false;
};

}  // namespace labrun

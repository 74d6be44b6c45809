#pragma once

#include <string>

namespace labrun {

// The `traceback` mask: folds the frames of a stack, with their source lines, into one line.
class FrameFolder {
 public:
  // Given each line in turn. Returns whether the line is to be dropped.
  bool fold(std::string& line);

  std::string indent;  // of the frames being folded; empty outside a stack

 private:
  bool is_source(std::string_view text);

  bool has_header_ = false;  // then the stack goes on until the exception's own line
  bool source_is_due_ = false;
  long open_brackets_ = 0;
};

bool is_frame(std::string_view line);

}  // namespace labrun

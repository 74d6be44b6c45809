#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/regex.hpp"
#include "normal/masks.hpp"

namespace labrun {

struct Replacement {
  Regex match;
  std::string with;
};

// The settings that shape a probe's normal form.
struct Rules {
  MaskSet masks = default_masks();
  std::vector<Replacement> replace;
  std::vector<Regex> unordered;
};

// One rule's effect on one line of the raw output.
struct Change {
  std::size_t line;
  std::string rule;
  std::string before;
  std::string after;
};

struct NormalForm {
  std::string text;
  std::vector<std::string> versions;  // for restore_versions
  std::vector<Change> changes;        // only if asked to explain
};

// Turns a stream of bytes into the normal form. It never sees a golden, and where the stream is cut makes
// no difference. The rules must outlive it.
class Normaliser {
 public:
  explicit Normaliser(const Rules& rules, std::vector<MaskedPath> paths = {}, bool explain = false);

  void feed(std::string_view bytes);
  std::size_t size() const { return form_.text.size() + line_.size(); }
  NormalForm finish(int exit_status = 0);

 private:
  bool is_plain(std::string_view line, MaskSet hints) const;
  void add_line(MaskSet hints);
  template <typename Edit>
  bool apply(std::string_view rule, std::string& line, Edit edit);
  void flush_unordered();

  const Rules& rules_;
  bool explain_;
  MaskState state_;
  NormalForm form_;
  std::size_t line_number_ = 0;
  std::string line_;                 // the one being edited, or the start of one whose end has not come yet
  std::size_t unordered_start_ = 0;  // of the run of lines at the end of the text that is still to be sorted
  std::size_t unordered_lines_ = 0;
};

std::string normalise(std::string_view bytes, const Rules& rules = {});

// A golden file's bytes as the normal form that they stand for, whatever an editor or git did to its BOM,
// line ends and last newlines.
std::string golden_text(std::string bytes, std::string_view file_name);

// Matches what the normaliser writes in place of a probe's own text.
const Regex& placeholder_pattern();

}  // namespace labrun

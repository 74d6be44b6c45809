#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/regex.hpp"
#include "normal/masks.hpp"
#include "normal/secrets.hpp"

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
  std::vector<Regex> sets;  // each ends at a bracket of the pair whose members are sorted
  bool numbers_addresses = false;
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
  std::vector<Change> changes;        // the first ones, if asked to explain
  std::size_t more_changes = 0;
};

// Turns a stream of bytes into the normal form. It never sees a golden, and where the stream is cut makes
// no difference. The rules must outlive it.
class Normaliser {
 public:
  // What it is told about one attempt.
  struct Context {
    std::vector<MaskedPath> paths;
    Secrets secrets;
    std::vector<std::string_view> marks;  // how those that this probe's settings use begin, as "<stderr>"
    bool explain = false;
    bool as_first_released = false;  // use the masks of 1.0.0
    bool escapes = true;             // not for a text that is a normal form already
    bool sieves = true;              // only a test of the sieve switches it off
  };

  Normaliser(const Rules& rules, Context context);

  void feed(std::string_view bytes);

  // Ends what was fed, and opens a further part with a line of labrun's own.
  void add_mark(std::string_view mark);

  std::size_t size() const { return form_.text.size() + line_.size(); }

  // `last_mark` tells how the program ended, if not well.
  NormalForm finish(std::string_view last_mark = "");

 private:
  using Hints = std::uint32_t;

  Hints hints_in(std::string_view line) const;
  bool is_plain(std::string_view line, Hints hints) const;
  void add_line(Hints hints);
  bool edit_line(Hints hints);
  template <typename Edit>
  bool apply(std::string_view rule, Edit edit);
  void note(Change change);
  void flush_unordered();
  void end_part();

  const Rules& rules_;
  MaskSet masks_;
  Context context_;
  Hints wanted_ = 0;  // those that call for more than copying the line
  MaskState state_;
  NormalForm form_;
  std::size_t line_number_ = 0;
  std::string line_;                 // the one being edited, or the start of one whose end has not come yet
  std::size_t unordered_start_ = 0;  // of the run of lines at the end of the text that is still to be sorted
  std::size_t unordered_lines_ = 0;
};

std::string normalise(std::string_view bytes, const Rules& rules = {}, Normaliser::Context context = {{}});

// Matches what the normaliser writes in place of a probe's own text.
const Regex& placeholder_pattern();

}  // namespace labrun

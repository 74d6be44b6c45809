// The one way by which labrun changes a file of the user's.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace labrun {

// A change to one file, planned and not yet made.
struct Edit {
  enum class Kind { golden, article, page, report, settings, starter };

  Kind kind;
  fs::path path;
  std::optional<std::string> content;  // nothing removes the file

  // The bytes that the plan rests on; nothing if there was no file. Whoever plans an article, a page or the
  // settings gives them, and so vouches that the file is labrun's to change.
  std::optional<std::string> before;
};

// Knows what each file of a lab is for, under whatever name or link it is reached.
class Gate {
 public:
  // Where there is no lab.
  Gate() = default;
  explicit Gate(const Lab& lab) : lab_(&lab) {}

  // Throws, naming the file and the cause, if the edit would reach a file that is not labrun's to change.
  void check(const Edit& edit);

  // Checks all, writes all beside their files, and only then moves each into place, in order, so a refusal
  // or a full disk changes nothing. A signal waits until it is done.
  void apply(const std::vector<Edit>& edits);

 private:
  const Lab* lab_ = nullptr;
};

}  // namespace labrun

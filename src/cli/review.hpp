#pragma once

#include <map>
#include <string>

#include "cli/console.hpp"
#include "engine/bless.hpp"

namespace labrun {

// Shows each distinct change once and asks. The end of the input is a no to all that is left.
class Review {
 public:
  explicit Review(Console& console) : console_(console) {}

  // Takes the texts that are declined out of the blessing.
  void sift(Blessing& blessing);
  bool accepts_pruning(const StaleGolden& stale);

 private:
  bool asks(const std::string& change);

  Console& console_;
  bool reading_ = true;
};

}  // namespace labrun

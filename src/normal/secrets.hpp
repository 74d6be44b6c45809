// Values that must reach no golden and no report. No setting switches this off.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "normal/paths.hpp"

namespace labrun {

class Secrets {
 public:
  // Takes a variable if its name, or the look of its value, says that it is a secret.
  void consider(std::string_view name, std::string_view value);

  bool empty() const { return spellings_.empty(); }

  // Whether `mask` may have anything to do.
  bool found_in(std::string_view text) const;

  // Puts <secret NAME> in the place of each.
  void mask(std::string& text) const;

 private:
  std::vector<MaskedPath> spellings_;  // longest first
};

}  // namespace labrun

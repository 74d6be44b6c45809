#pragma once

#include <map>
#include <string>
#include <string_view>

namespace labrun {

// A place on a page.
struct Anchor {
  std::string title;
  std::string id;
};

// Gives out the ids of one page. They are in lower case, so none is that of a script's line, such as L40.
class Anchors {
 public:
  // The title's slug as GitHub makes it, so that a link to a heading works in both places. A slug that is
  // taken gets -1, -2 and so on.
  std::string add(std::string_view title);

 private:
  std::map<std::string, int> repeats_ = {{"", 0}};
};

}  // namespace labrun

#include "lab/snippets.hpp"

namespace labrun {

std::vector<Probe> find_snippets(const Lab& /*lab*/) {
  return {};
}

}  // namespace labrun

// Which tokens vary between the outputs of one job, and rules that hide those and no others.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compare/tokens.hpp"

namespace labrun {

// Lines are compared with those of the same skeleton, so it does not matter if they have moved as well. It
// points into the texts.
class Noise {
 public:
  explicit Noise(const std::vector<std::string>& texts);

  // Whether these masks change something, and take no token that stayed the same.
  bool is_all_that_goes(MaskSet masks) const;

  std::vector<Replacement> rules() const;

 private:
  // The lines of one skeleton: for each text, in its order.
  struct Group {
    std::vector<std::vector<TokenLine>> lines;
    std::vector<std::set<std::size_t>> varying;  // the tokens of each line of the first text

    // From each text: that line, or all.
    std::vector<const TokenLine*> readings(std::optional<std::size_t> line) const;
    std::vector<std::string_view> values(std::size_t token, std::optional<std::size_t> line) const;
  };

  static void find_varying(Group& group);
  std::vector<Replacement> rules_for(const Group& group, std::size_t line, bool for_all) const;

  std::map<std::string, Group> groups_;
  std::vector<const Group*> in_order_;
};

}  // namespace labrun

#pragma once

#include <map>
#include <set>
#include <string>

#include "lab/lab.hpp"

namespace labrun {

// The files and folders beside a lab's probes which are not probes, goldens or settings.
class Neighbours {
 public:
  explicit Neighbours(const Lab& lab) : lab_(lab) {}

  // Whether the probe's source has the name of one.
  bool are_named_by(const Probe& probe);

 private:
  const std::set<std::string, std::less<>>& beside(const Probe& probe);

  const Lab& lab_;
  std::map<fs::path, std::set<std::string, std::less<>>> names_;  // by folder
};

}  // namespace labrun

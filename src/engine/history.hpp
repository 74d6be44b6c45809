#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/result.hpp"

namespace labrun {

// How each job of a lab last went. It orders runs and serves `--failed`; it never decides a result.
class History {
 public:
  // One that is absent, damaged or read-only is empty.
  explicit History(const Lab& lab);

  bool empty() const { return entries_.empty(); }
  std::optional<double> seconds(const Job& job) const;
  bool failed(const Job& job) const;

  // Adds to what is on disk now, since another labrun may have written in the meantime.
  static void remember(const std::vector<Result>& results);

 private:
  struct Entry {
    bool failed;
    unsigned milliseconds;
  };

  fs::path file_;
  std::unordered_map<std::string, Entry> entries_;  // by <id>@<runtime>
};

}  // namespace labrun

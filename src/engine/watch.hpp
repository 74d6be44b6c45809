#pragma once

#include <optional>
#include <set>
#include <vector>

#include "engine/affected.hpp"
#include "engine/plan.hpp"
#include "process/watcher.hpp"

namespace labrun {

// What `labrun watch` remembers between checks. It says when one is due, and of which probes.
class Watch {
 public:
  // Throws if there is no such folder.
  explicit Watch(const fs::path& root);

  const fs::path& root() const { return root_; }

  // Those of the probes that the last changes affect; at first, all. The lab has just been read.
  std::vector<const Probe*> affected(const Lab& lab, const std::vector<const Probe*>& probes);

  // A runtime may be the program under test. The jobs must be ready.
  void add_runtimes(const std::vector<Job>& jobs);

  // After a check that could not be made, so that the next is of all probes.
  void forget_lab() { known_.reset(); }

  // Returns the files which it has just taken to be written by the checks themselves.
  std::set<fs::path> end_check();

  // For changes, which it returns. Throws if the lab's folder has gone.
  const std::set<fs::path>& wait();

 private:
  bool is_known(const fs::path& file) const;
  void drop_litter();

  fs::path root_;
  Watcher watcher_;
  std::optional<Dependencies> known_;
  std::set<fs::path> changed_;
  std::set<fs::path> written_by_checks_;
  int unasked_checks_ = 0;  // in a row, each started by what changed during the one before
};

}  // namespace labrun

// The interpreters that wait to be forked. A first parent has only started. From it are forked parents that
// have imported what several jobs begin with, and from those, parents that have imported more.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/plan.hpp"
#include "preload/warm/protocol.hpp"
#include "process/pool.hpp"

namespace labrun {

class WarmParents {
 public:
  // Names a parent. It stays good after the parent has gone.
  struct Name {
    std::string start;                 // all that the first parent was started with
    std::vector<std::string> modules;  // imported since

    auto operator<=>(const Name&) const = default;
  };

  // The jobs tell which imports are worth a parent. They must outlive it.
  WarmParents(const std::vector<const Job*>& jobs, Pool& pool);

  // The parent that has done the most of this command's work, started if need be. It may not be ready yet.
  Name parent_for(const Job& job, const Command& command, bool fast_clock);

  // Asks for an attempt, which is the command with these variables for the fast clock.
  Spawned fork(const Name& name, const Job& job, const Command& command, const Descriptor& page,
               const std::vector<std::string>& clock);

  // How an attempt fared, so that what failed is not tried again.
  void learn(const Name& name, const Job& job, warm::Blame blame);

  // For a start that never ends: no attempt waits for it again.
  void abandon(const Name& name);

 private:
  struct Parent {
    Descriptor requests{-1};  // closing it ends the parent
    Descriptor output{-1};
    std::size_t last_use = 0;
  };

  void count_imports();
  Parent start_first(Command command, bool fast_clock);
  Parent& keep(const Name& name, Parent parent);

  const std::vector<const Job*>& jobs_;
  Pool& pool_;
  std::size_t capacity_;
  std::size_t uses_ = 0;
  std::map<Name, Parent> parents_;
  std::set<Name> broken_;
  bool counted_ = false;
  std::map<std::string, std::vector<std::string>> imports_;                           // by script
  std::map<std::pair<const Runtime*, std::vector<std::string>>, std::size_t> users_;  // jobs that begin so
  std::map<std::string, int> debts_;  // by folder: how badly importing ahead has gone there
};

}  // namespace labrun

// The engine's end of the fast clock and the warm start.
#pragma once

#include <optional>
#include <string>

#include "engine/judge.hpp"
#include "engine/plan.hpp"
#include "engine/preloading.hpp"
#include "engine/warm_parents.hpp"
#include "preload/page.hpp"

namespace labrun {

// Why no attempt can even be started with that shortcut, if that is so.
std::optional<std::string> fast_clock_obstacle(const Job& job);
std::optional<std::string> warm_start_obstacle(const Job& job);

// The shortcuts that one attempt takes, if any, and the pages that it shares with their libraries.
class Shortcuts {
 public:
  struct Surrender {
    Attempt::GaveUp who;
    std::string reason;
  };

  Shortcuts(const Job& job, const Terms& terms, WarmParents& parents)
      : job_(job), terms_(terms), parents_(parents) {}

  Spawned start(const Command& command);

  // Why the attempt's output means nothing, if that is so.
  std::optional<Surrender> finish(const Outcome& outcome);

 private:
  const Job& job_;
  Terms terms_;
  WarmParents& parents_;
  WarmParents::Name parent_;
  std::optional<SharedPage<clock::Page>> clock_page_;
  std::optional<SharedPage<warm::Page>> warm_page_;
};

}  // namespace labrun

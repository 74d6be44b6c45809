// The engine's end of the fast clock and the warm start.
#pragma once

#include <optional>
#include <string>

#include "base/descriptor.hpp"
#include "engine/judge.hpp"
#include "engine/plan.hpp"
#include "process/command.hpp"

namespace labrun {

// Why no attempt can even be started with that shortcut, if that is so.
std::optional<std::string> fast_clock_obstacle(const Job& job);
std::optional<std::string> warm_start_obstacle(const Job& job);

// One attempt on the fast clock: the page that it shares with the preloaded library.
class FastClock {
 public:
  // Adds the library to the command's environment.
  explicit FastClock(Command& command);

  // Why the attempt's output means nothing, if that is so.
  std::optional<std::string> reason_to_discard(const Outcome& outcome) const;

 private:
  Descriptor page_;
};

}  // namespace labrun

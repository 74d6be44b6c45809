#pragma once

#include <csignal>
#include <optional>
#include <string>
#include <string_view>

namespace labrun {

// "SIGABRT", or the number of a signal that has no name.
std::string signal_name(int signal);
std::optional<int> signal_named(std::string_view name);

// While it exists, signals wait instead of reaching this thread or a thread that it starts.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

 private:
  sigset_t before_{};
};

}  // namespace labrun

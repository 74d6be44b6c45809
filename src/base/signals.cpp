#include "base/signals.hpp"

#include <cstring>

namespace labrun {

std::string signal_name(int signal) {
  const char* const name = ::sigabbrev_np(signal);
  return name != nullptr ? std::string("SIG") + name : std::to_string(signal);
}

std::optional<int> signal_named(std::string_view name) {
  for (int signal = 1; signal < NSIG; ++signal) {
    if (name.starts_with("SIG") && signal_name(signal) == name) return signal;
  }
  return std::nullopt;
}

HeldSignals::HeldSignals() {
  sigset_t all;
  sigfillset(&all);
  ::pthread_sigmask(SIG_BLOCK, &all, &before_);
}

HeldSignals::~HeldSignals() {
  ::pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

}  // namespace labrun

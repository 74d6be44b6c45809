#pragma once

#include <stop_token>
#include <thread>
#include <vector>

#include "process/machine.hpp"

namespace labrun {

// Keeps every usable core busy for as long as it exists.
class Contention {
 public:
  Contention() {
    for (std::size_t i = usable_cores(); i > 0; --i) {
      spinners_.emplace_back([](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
        }
      });
    }
  }

 private:
  std::vector<std::jthread> spinners_;
};

}  // namespace labrun

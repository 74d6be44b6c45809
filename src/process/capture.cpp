#include "process/capture.hpp"

#include <algorithm>

#include "process/pool.hpp"

namespace labrun {
namespace {

struct Collector : OutputSink {
  bool receive(std::string_view bytes) override {
    output += bytes;
    return true;
  }

  std::string output;
};

}  // namespace

std::vector<Captured> capture_all(const std::vector<Command>& commands, std::size_t cap) {
  std::vector<Captured> results(commands.size());
  if (commands.empty()) return results;
  std::vector<Collector> collectors(commands.size());
  Pool pool(cap);
  for (std::size_t next = 0; next < commands.size() || pool.size() > 0;) {
    for (; next < commands.size() && pool.has_room(); ++next) {
      Command command = commands[next];
      if (command.folder.empty()) command.folder = pool.scratch();
      pool.start(command, collectors[next]);
    }
    const auto ended = pool.wait(next < commands.size());
    if (!ended) continue;
    const auto owner =
        std::ranges::find_if(collectors, [&](const Collector& one) { return &one == ended->sink; });
    const auto index = static_cast<std::size_t>(owner - collectors.begin());
    results[index].output = std::move(collectors[index].output);
    if (!ended->outcome.succeeded()) results[index].failure = describe(ended->outcome, commands[index]);
  }
  return results;
}

Captured capture(const Command& command) {
  return std::move(capture_all({command}).front());
}

}  // namespace labrun

#include "process/capture.hpp"

#include "process/pool.hpp"

namespace labrun {
namespace {

class Capture : public Task {
 public:
  Capture(Command command, Captured& result) : command_(std::move(command)), result_(result) {}

  Command start(const fs::path& scratch) override {
    if (command_.folder.empty()) command_.folder = scratch;
    return command_;
  }

  bool receive(std::string_view output) override {
    result_.output += output;
    return true;
  }

  void finish(const Outcome& outcome, const Command& command) override {
    if (!outcome.succeeded()) result_.failure = describe(outcome, command);
  }

 private:
  Command command_;
  Captured& result_;
};

}  // namespace

std::vector<Captured> capture_all(const std::vector<Command>& commands) {
  std::vector<Captured> results(commands.size());
  Pool pool;
  for (std::size_t i = 0; i < commands.size(); ++i)
    pool.submit(std::make_unique<Capture>(commands[i], results[i]));
  pool.run();
  return results;
}

Captured capture(const Command& command) {
  return std::move(capture_all({command}).front());
}

}  // namespace labrun

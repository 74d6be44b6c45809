// Runs the real labrun program on labs that a test writes.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include <map>
#include <nlohmann/json.hpp>
#include <ostream>
#include <string>
#include <vector>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace labrun {

using testing::HasSubstr;
using testing::Not;
using Arguments = std::vector<std::string>;

struct Finished {
  int status = -1;  // -1 if a signal ended it
  int signal = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

std::ostream& operator<<(std::ostream& stream, const Finished& run);

// EXPECT_THAT(labrun({"check"}), Exits(1, "differs")): the status, and a text that stdout or stderr holds.
MATCHER_P2(Exits, status, text, "") {
  return arg.status == status && (arg.out + arg.err).find(text) != std::string::npos;
}

// A program that has been started and not yet waited for. It leads a process group, as under a shell.
class Running {
 public:
  Running(const Arguments& argv, const std::map<std::string, std::string>& environment,
          const fs::path& folder, std::string_view input);
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  pid_t pid() const { return pid_; }
  Finished wait();

 private:
  Descriptor out_;
  Descriptor err_;
  pid_t pid_ = -1;
};

// An empty lab folder, with a home and a temporary folder of its own beside it. PATH has only the system's
// folders, so the Python is the distribution's and no installer is found.
class Sandbox : public testing::Test {
 protected:
  Sandbox();

  // Paths are relative to `root`.
  void write(const fs::path& path, std::string_view content) const;
  void write_program(const fs::path& path, std::string_view content) const;
  std::string read(const fs::path& path) const { return read_file(root / path); }
  bool exists(const fs::path& path) const { return fs::exists(root / path); }

  // Every file below `root`, with its content.
  std::map<std::string, std::string> snapshot() const;

  // These run in `root`. In a shell command, `labrun` is the program under test.
  Finished labrun(const Arguments& arguments, std::string_view input = "") const;
  Finished shell(const std::string& command) const;
  Running start_labrun(Arguments arguments, std::string_view input = "") const;

  TemporaryFolder outside;
  fs::path root;
  std::map<std::string, std::string> environment;
};

}  // namespace labrun

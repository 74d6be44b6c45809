// The folders that an attempt has to itself.
#pragma once

#include <string>
#include <vector>

#include "engine/plan.hpp"

namespace labrun {

struct Workspace {
  std::string base;  // holds the three, and has a name that no other attempt's has

  std::string work() const { return base + "/work"; }
  std::string home() const { return base + "/home"; }
  std::string temporary() const { return base + "/tmp"; }
};

// Making and removing four folders costs as much as a trivial probe, so those that stayed empty serve again.
class Workspaces {
 public:
  explicit Workspaces(fs::path scratch) : scratch_(std::move(scratch)) {}

  Workspace take();
  void give_back(const Workspace& workspace);

 private:
  fs::path scratch_;
  std::size_t taken_ = 0;
  std::vector<Workspace> untouched_;
};

// Carries out the settings `workdir` and `copy`. Throws if it cannot.
void fill_workspace(const Job& job, const Workspace& workspace);

// What `capture` names, relative to the working folder and in name order. Links are not followed.
std::vector<std::string> captured_files(const Job& job, const Workspace& workspace);

}  // namespace labrun

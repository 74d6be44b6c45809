#pragma once

#include <string>

#include "engine/launch.hpp"
#include "process/pool.hpp"

namespace labrun {

// The process that makes a job's build.
class RunningBuild : public OutputSink {
 public:
  RunningBuild(const Job& job, Workspace workspace) : job_(job), workspace_(std::move(workspace)) {}

  // False if there is nothing to wait for.
  bool start(Launcher& launcher, Pool& pool);
  bool receive(std::string_view output) override;

  // Afterwards the build is made, or has a failure.
  void finish(const Outcome& outcome);

  const Job& job() const { return job_; }
  const Workspace& workspace() const { return workspace_; }

 private:
  const Job& job_;
  Workspace workspace_;
  Command command_;
  Normaliser::Context context_;
  std::string output_;   // its start
  std::string trouble_;  // labrun's own
};

}  // namespace labrun

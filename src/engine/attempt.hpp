#pragma once

#include <optional>
#include <string>

#include "engine/judge.hpp"
#include "engine/launch.hpp"
#include "engine/shortcuts.hpp"
#include "process/pool.hpp"

namespace labrun {

struct AttemptOptions {
  bool any_exit = false;  // take every exit status as allowed
  bool keep_raw = false;  // however long it is
  bool explain = false;
};

// What an attempt leaves beside what the judge is told.
struct Remains {
  NormalForm form;
  std::optional<std::string> raw;
  Normaliser::Context context;
  std::string last_mark;    // "<exit 3>", or empty
  std::string errors;       // the end of a stderr that is no part of the text, if the attempt failed
  std::optional<int> exit;  // as in Settings
  std::string remedy;       // for a failure: a setting as lab.json has it, or nothing
  bool left_processes = false;
};

// One process for a job, from its command to its normalised output.
class RunningAttempt : public OutputSink {
 public:
  RunningAttempt(const Job& job, const Terms& terms, const AttemptOptions& options, Workspace workspace)
      : job_(job), terms_(terms), options_(options), workspace_(std::move(workspace)) {}

  // False if there is nothing to wait for, and then `finish` tells why.
  bool start(Launcher& launcher, Pool& pool, WarmParents& parents);
  bool receive(std::string_view output) override;
  std::pair<Attempt, Remains> finish(const Outcome& outcome);

  const Workspace& workspace() const { return workspace_; }

 private:
  void feed(std::string_view bytes);
  void add_other_parts(const Outcome& outcome);
  void classify(const Outcome& outcome, Attempt& attempt);

  const Job& job_;
  Terms terms_;
  AttemptOptions options_;
  Workspace workspace_;
  Command command_;
  std::optional<Normaliser> normaliser_;
  std::optional<Shortcuts> shortcuts_;
  std::optional<std::string> preamble_;  // what a snippet has printed before its own code began
  std::string trouble_;                  // labrun's own, with this attempt
  Remains output_;
};

}  // namespace labrun

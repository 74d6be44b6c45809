#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/parked_text.hpp"
#include "engine/attempt.hpp"
#include "engine/result.hpp"

namespace labrun {

// What every command that runs probes is told.
struct RunOptions {
  std::size_t most_jobs = 0;       // 0 leaves it to the load
  std::optional<ClockKind> clock;  // overrides the lab's
  std::optional<bool> starts_warm;
  Progress progress = [](const std::string&) {};
};

// What a command asks of the judge, and wants kept.
struct Brief {
  enum class Keep { no_text, mismatched_text, all_text };

  Question::Aim aim = Question::Aim::check;
  int runs = 1;
  bool ignores_goldens = false;
  Keep keep = Keep::no_text;
  AttemptOptions attempt;
};

// A job on its way to a result: its attempts so far, with each distinct text once and out of memory.
class Dossier {
 public:
  Dossier(const Job& job, const RunOptions& run, const Brief& brief);

  const Job& job() const { return job_; }

  // Holds the attempt against the golden.
  void add(Attempt attempt, Remains output, const Workspace& workspace);

  // Asks the judge. Either the attempts to make, or the result.
  std::variant<std::vector<Terms>, Result> decide();

  // For a job that has to wait.
  void park();

 private:
  void compare_with_golden(Attempt& attempt, const Remains& output, const Workspace& workspace);
  Result result_of(const Verdict& verdict);
  void explain_mismatch(Result& result, const std::string& text) const;
  void explain_doubt(Result& result, const Verdict& verdict) const;

  const Job& job_;
  const Brief& brief_;
  Question question_;
  std::vector<std::string> obstacles_;  // to the shortcuts that were asked for
  std::string golden_file_;
  std::optional<Fingerprint> golden_;
  bool golden_is_known_ = false;
  std::vector<Attempt> attempts_;
  std::vector<Remains> outputs_;             // only the last may still have its text
  std::map<std::size_t, ParkedText> texts_;  // by digest
  bool last_is_parked_ = true;
};

}  // namespace labrun

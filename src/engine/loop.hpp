#pragma once

#include <deque>
#include <list>
#include <memory>
#include <optional>

#include "engine/build.hpp"
#include "engine/dossier.hpp"
#include "process/contention.hpp"

namespace labrun {

// The one loop that runs jobs: it starts what it may, waits for one attempt to end, and asks the judge. Its
// user pulls results from it. When it goes, so do the attempts that are still running.
class Loop {
 public:
  // The jobs start in this order. They must be ready, and outlive it.
  Loop(std::vector<const Job*> jobs, RunOptions run, Brief brief);

  // As they are decided. Nothing once all have been.
  std::optional<Result> next();

 private:
  struct Open {
    Dossier dossier;
    std::size_t pending = 0;  // attempts that were asked for and have not ended
    std::optional<Pool::Clock::time_point> first_ended;
  };
  using OpenJob = std::list<Open>::iterator;

  struct Request {
    OpenJob job;
    Terms terms;
  };

  struct Running {
    OpenJob job;
    std::unique_ptr<RunningAttempt> attempt;
  };

  void open_next_job();
  void open(const Job& job);
  bool may_build() const;
  void start_build();
  void end_build(std::list<RunningBuild>::iterator running, const Outcome& outcome);
  void ask_judge(OpenJob job);
  void enqueue(const Request& request);
  void note_lone_attempt(const Attempt& attempt);
  std::deque<Request>* lane_to_serve();
  void start(const Request& request);
  void end(std::list<Running>::iterator running, const Outcome& outcome);
  void wait();

  std::vector<const Job*> jobs_;
  RunOptions run_;
  Brief brief_;
  std::size_t opened_ = 0;
  std::size_t decided_ = 0;
  int held_back_alone_ = 0;
  std::list<Open> open_;
  std::map<Terms::Lane, std::deque<Request>> waiting_;
  std::multimap<Pool::Clock::time_point, Request> deferred_;
  Terms::Lane lane_ = Terms::Lane::shared;  // of the attempts that are running
  std::deque<Result> results_;
  std::optional<Launcher> launcher_;
  std::list<Running> running_;
  std::multimap<const Build*, const Job*> awaiting_build_;
  const Job* next_build_ = nullptr;  // a job whose build waits for room, in the shared lane
  std::list<RunningBuild> building_;
  std::optional<Pool> pool_;  // after what its children write to, so that it goes first
  std::optional<Workspaces> workspaces_;
  std::optional<WarmParents> parents_;
  std::optional<Contention> contention_;
};

// For a command that has no use for a result before it has all. They are in the order of the jobs.
std::vector<Result> run_all(const std::vector<Job>& jobs, const RunOptions& run, const Brief& brief);

std::vector<const Job*> in_plan_order(const std::vector<Job>& jobs);

}  // namespace labrun

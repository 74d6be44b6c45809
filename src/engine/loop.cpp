#include "engine/loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/excuses.hpp"

namespace labrun {

using Lane = Terms::Lane;

constexpr int proof_of_a_busy_machine = 2;  // attempts in a row that are held back although they run alone

Loop::Loop(std::vector<const Job*> jobs, RunOptions run, Brief brief)
    : jobs_(std::move(jobs)), run_(std::move(run)), brief_(brief) {
  if (std::ranges::all_of(jobs_, [](const Job* job) { return job->foregone.has_value(); })) return;
  run_.progress(fmt::format("[0/{}] {}", jobs_.size(), jobs_.front()->probe->id));
  launcher_.emplace(*jobs_.front()->lab);
  pool_.emplace(run_.most_jobs);
  workspaces_.emplace(pool_->scratch());
  parents_.emplace(jobs_, *pool_);
}

std::optional<Result> Loop::next() {
  while (results_.empty() && decided_ < jobs_.size()) {
    // A job is opened only when nothing else waits, so that few are under way at a time.
    if (waiting_[Lane::shared].empty() && next_build_ == nullptr && opened_ < jobs_.size()) {
      open_next_job();
    } else if (may_build() && pool_->has_room()) {
      start_build();
    } else if (auto* const lane = lane_to_serve(); lane != nullptr && pool_->has_room()) {
      const Request request = lane->front();
      lane->pop_front();
      lane_ = lane == &waiting_[Lane::shared] ? Lane::shared : request.terms.lane;
      start(request);
    } else {
      wait();
    }
  }
  if (results_.empty()) return std::nullopt;
  Result result = std::move(results_.front());
  results_.pop_front();
  return result;
}

void Loop::open_next_job() {
  const Job& job = *jobs_[opened_++];
  if (job.obstacle() || !job.build || job.build->is_made) return open(job);
  if (!awaiting_build_.contains(job.build.get())) next_build_ = &job;
  awaiting_build_.emplace(job.build.get(), &job);
}

void Loop::open(const Job& job) {
  if (const auto& obstacle = job.obstacle()) {
    ++decided_;
    results_.push_back({.job = &job, .status = obstacle->status, .message = obstacle->message});
  } else {
    ask_judge(open_.insert(open_.end(), {Dossier(job, run_, brief_)}));
  }
}

bool Loop::may_build() const {
  return next_build_ != nullptr && (running_.empty() || lane_ == Lane::shared);
}

void Loop::start_build() {
  lane_ = Lane::shared;
  contention_.reset();
  const auto running =
      building_.emplace(building_.end(), *std::exchange(next_build_, nullptr), workspaces_->take());
  if (!running->start(*launcher_, *pool_)) end_build(running, {});
}

void Loop::end_build(std::list<RunningBuild>::iterator running, const Outcome& outcome) {
  running->finish(outcome);
  const auto [first, last] = awaiting_build_.equal_range(running->job().build.get());
  workspaces_->give_back(running->workspace());
  building_.erase(running);
  for (auto awaiting = first; awaiting != last; ++awaiting) open(*awaiting->second);
  awaiting_build_.erase(first, last);
}

void Loop::ask_judge(OpenJob job) {
  auto decision = job->dossier.decide();
  if (auto* const result = std::get_if<Result>(&decision)) {
    results_.push_back(std::move(*result));
    open_.erase(job);
    ++decided_;
    return;
  }
  for (const Terms& terms : std::get<std::vector<Terms>>(decision)) {
    ++job->pending;
    if (terms.next_second && job->first_ended) {
      deferred_.emplace(*job->first_ended + std::chrono::seconds(1), Request{job, terms});
    } else {
      enqueue({job, terms});
    }
  }
}

void Loop::enqueue(const Request& request) {
  const bool may_share = request.terms.lane == Lane::alone && held_back_alone_ >= proof_of_a_busy_machine &&
                         !request.job->dossier.job().settings().serial;
  waiting_[may_share ? Lane::shared : request.terms.lane].push_back(request);
}

// Where other programs are what holds attempts back, a bless would take minutes over repeats made one by one,
// to no avail. A check still makes them so, since its failure must not be labrun's doing.
void Loop::note_lone_attempt(const Attempt& attempt) {
  if (lane_ != Lane::alone || brief_.aim != Question::Aim::bless ||
      held_back_alone_ >= proof_of_a_busy_machine)
    return;
  held_back_alone_ = was_disturbed(attempt) ? held_back_alone_ + 1 : 0;
  if (held_back_alone_ < proof_of_a_busy_machine) return;
  for (const Request& request : std::exchange(waiting_[Lane::alone], {})) enqueue(request);
}

// Null if nothing may start now. A lane is served only once those before it are empty and idle.
std::deque<Loop::Request>* Loop::lane_to_serve() {
  for (const Lane lane : {Lane::shared, Lane::alone, Lane::loaded}) {
    if (waiting_[lane].empty()) continue;
    const bool is_idle = running_.empty() && awaiting_build_.empty();
    return is_idle || (lane == lane_ && lane != Lane::alone) ? &waiting_[lane] : nullptr;
  }
  return nullptr;
}

void Loop::start(const Request& request) {
  if (lane_ != Lane::loaded) contention_.reset();
  if (lane_ == Lane::loaded && !contention_) contention_.emplace();
  const Job& job = request.job->dossier.job();
  const auto running = running_.insert(
      running_.end(), {request.job, std::make_unique<RunningAttempt>(job, request.terms, brief_.attempt,
                                                                     workspaces_->take())});
  if (!running->attempt->start(*launcher_, *pool_, *parents_)) end(running, {});
}

void Loop::wait() {
  if (!running_.empty()) {
    run_.progress(
        fmt::format("[{}/{}] {}", decided_, jobs_.size(), running_.front().job->dossier.job().probe->id));
  } else if (!building_.empty()) {
    run_.progress(
        fmt::format("[{}/{}] building {}", decided_, jobs_.size(), building_.front().job().probe->id));
  }
  const auto ended =
      pool_->wait(lane_to_serve() != nullptr || may_build(),
                  deferred_.empty() ? Pool::Clock::time_point::max() : deferred_.begin()->first);
  while (!deferred_.empty() && deferred_.begin()->first <= Pool::Clock::now())
    enqueue(deferred_.extract(deferred_.begin()).mapped());
  if (!ended) return;
  const auto build =
      std::ranges::find(building_, ended->sink, [](RunningBuild& one) -> OutputSink* { return &one; });
  if (build != building_.end()) return end_build(build, ended->outcome);
  end(std::ranges::find(running_, ended->sink,
                        [](const Running& one) -> OutputSink* { return one.attempt.get(); }),
      ended->outcome);
}

void Loop::end(std::list<Running>::iterator running, const Outcome& outcome) {
  const auto job = running->job;
  auto [attempt, output] = running->attempt->finish(outcome);
  note_lone_attempt(attempt);
  job->dossier.add(std::move(attempt), std::move(output), running->attempt->workspace());
  workspaces_->give_back(running->attempt->workspace());
  running_.erase(running);
  if (!job->first_ended) job->first_ended = Pool::Clock::now();
  if (--job->pending == 0) {
    ask_judge(job);
  } else {
    job->dossier.park();
  }
}

std::vector<const Job*> in_plan_order(const std::vector<Job>& jobs) {
  std::vector<const Job*> order;
  order.reserve(jobs.size());
  for (const auto& job : jobs) order.push_back(&job);
  return order;
}

std::vector<Result> run_all(const std::vector<Job>& jobs, const RunOptions& run, const Brief& brief) {
  std::vector<Result> results;
  results.reserve(jobs.size());
  Loop loop(in_plan_order(jobs), run, brief);
  while (auto result = loop.next()) results.push_back(std::move(*result));
  std::ranges::sort(results, {}, &Result::job);
  return results;
}

}  // namespace labrun

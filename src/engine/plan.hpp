#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/lab.hpp"
#include "runtime/installation.hpp"

namespace labrun {

enum class Status { pass, fail, no_golden, error, timeout, skip, missing };

// As in reports: `no_golden` is "new".
std::string_view name_of(Status status);
bool is_failure(Status status);

// A failure that `bless` can accept: the probe ran well, and its text is not the golden.
bool is_mismatch(Status status);

struct Verdict {
  Status status;
  std::string message;
};

// One probe on one runtime. It points into the lab.
struct Job {
  const Lab* lab;
  const Probe* probe;
  const Runtime* runtime;
  std::shared_ptr<const Installation> installation;
  std::optional<Verdict> foregone;  // why it will not be run
};

struct PlanOptions {
  std::vector<std::string> runtimes;  // all if empty
  bool allow_stand_ins = false;
  bool fall_back_to_python3 = false;  // if the lab's Pythons are all missing
};

// Probe by probe, each on its runtimes in the lab's order. Nothing is run but version queries.
std::vector<Job> plan_jobs(const Lab& lab, const std::vector<const Probe*>& probes,
                           const PlanOptions& options);

// Keeps shard `index` of `count`, counted from 1. It depends on the lab and the selection only, never on
// what is installed, so the shards of different machines fit together.
void keep_shard(std::vector<Job>& jobs, std::size_t index, std::size_t count);

// Told what is going on, in a few words, whenever that changes.
using Progress = std::function<void(const std::string&)>;

// Runs each `prepare` command that the jobs need, once. If one fails, its jobs are foregone as errors.
void prepare_runtimes(std::vector<Job>& jobs, const Progress& progress);

}  // namespace labrun

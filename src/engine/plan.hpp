#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/status.hpp"
#include "lab/lab.hpp"
#include "runtime/finder.hpp"

namespace labrun {

// What a runtime's `build` makes of a script. The jobs that would make the same share one, and the loop makes
// it when the first of them is due.
struct Build {
  std::shared_ptr<const TemporaryFolder> holder;
  fs::path out;  // alone in its folder
  bool is_made = false;
  std::optional<Foregone> failure;
};

// One probe on one runtime. It points into the lab.
struct Job {
  const Lab* lab;
  const Probe* probe;
  const Runtime* runtime;

  // From `ready_jobs`.
  std::shared_ptr<const Found> found;
  std::optional<Foregone> foregone;  // why it will not be run
  fs::path script;
  std::shared_ptr<const TemporaryFolder> made_files;  // holds the script of a snippet

  std::shared_ptr<Build> build;  // null if the runtime has none, or if the build is what the probe is about

  const Settings& settings() const { return probe->settings_on(*runtime); }

  // Why it has no output: it was foregone, or, once it has been tried, its build failed.
  const std::optional<Foregone>& obstacle() const { return foregone || !build ? foregone : build->failure; }
};

// Probe by probe, each on its runtimes in the lab's order, or on those of them that are named. It depends on
// the lab alone, never on what is installed, so the shards of different machines fit together.
std::vector<Job> plan_jobs(const Lab& lab, const std::vector<const Probe*>& probes,
                           const std::vector<std::string>& runtimes = {});

// Keeps shard `index` of `count`, counted from 1.
void keep_shard(std::vector<Job>& jobs, std::size_t index, std::size_t count);

// Told what is going on, in a few words, whenever that changes.
using Progress = std::function<void(const std::string&)>;

enum class Leniency {
  none,
  stand_ins,    // another release of a pinned series will do
  any_of_kind,  // and if the lab's whole family is missing, so will the one on PATH
};

enum class Preparation { due, done };

// Runs each `prepare` command that the jobs need, once, and finds their runtimes. A job that cannot or need
// not run is foregone afterwards.
void ready_jobs(std::vector<Job>& jobs, Leniency leniency, const Progress& progress,
                Preparation preparation = Preparation::due);

}  // namespace labrun

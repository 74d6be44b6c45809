#include "engine/plan.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "process/capture.hpp"

namespace labrun {
namespace {

using State = Installation::State;

class Installations {
 public:
  explicit Installations(const Lab& lab) : lab_(lab) {}

  std::shared_ptr<const Installation> of(const Runtime& runtime) {
    auto& known = known_[&runtime];
    if (!known) known = std::make_shared<const Installation>(locate(lab_, runtime, cache_));
    return known;
  }

  bool lacks_every_python() {
    return std::ranges::all_of(lab_.runtimes, [&](const Runtime& runtime) {
      return !runtime.is_python || of(runtime)->state == State::missing;
    });
  }

 private:
  const Lab& lab_;
  InterpreterCache cache_;
  std::map<const Runtime*, std::shared_ptr<const Installation>> known_;
};

std::optional<Verdict> foregone_verdict(const Probe& probe, const Installation& found, bool allow_stand_ins) {
  if (found.state == State::missing || (found.state == State::stand_in && !allow_stand_ins)) {
    return Verdict{Status::missing, found.problem};
  }
  const auto& since = probe.settings->since;
  if (since && found.python && found.python->version < *since) {
    return Verdict{Status::skip, fmt::format("needs Python {} or later", since->text())};
  }
  return std::nullopt;
}

std::optional<Verdict> prepare(const Lab& lab, const Runtime& runtime) {
  constexpr double prepare_timeout = 3600;
  constexpr std::size_t most_shown = 8000;
  Command command{runtime.prepare, whole_environment(), lab.root, prepare_timeout};
  for (auto& word : command.argv) word = replace_all(word, "{lab}", lab.root.native());
  command.argv[0] = resolve_program(lab, runtime.prepare[0]).value_or(command.argv[0]);
  const Captured run = capture(command);
  if (run.failure.empty()) return std::nullopt;
  // The start, since a compiler's first error is the one that matters.
  const std::string_view output = trim(run.output);
  return Verdict{Status::error, printable(fmt::format("could not prepare {}: `{}` {}\n{}{}", runtime.name,
                                                      join(runtime.prepare, " "), run.failure,
                                                      output.substr(0, character_start(output, most_shown)),
                                                      output.size() > most_shown ? "…" : ""))};
}

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array names = {"pass", "fail", "new", "error", "timeout", "skip", "missing"};
  return names[static_cast<std::size_t>(status)];
}

bool is_failure(Status status) {
  return status != Status::pass && status != Status::skip && status != Status::missing;
}

bool is_mismatch(Status status) {
  return status == Status::fail || status == Status::no_golden;
}

std::vector<Job> plan_jobs(const Lab& lab, const std::vector<const Probe*>& probes,
                           const PlanOptions& options) {
  for (const auto& name : options.runtimes) lab.runtime_named(name);
  Installations installations(lab);
  std::vector<Job> jobs;
  const auto add = [&](const Probe& probe, const Runtime& runtime) {
    const auto found = installations.of(runtime);
    jobs.push_back({&lab, &probe, &runtime, found, foregone_verdict(probe, *found, options.allow_stand_ins)});
  };
  for (const auto* probe : probes) {
    for (const auto* runtime : probe->runtimes) {
      if (options.runtimes.empty() || has(options.runtimes, runtime->name)) add(*probe, *runtime);
    }
    const bool plain_python = probe->primary->python && probe->primary->packages.empty();
    if (options.fall_back_to_python3 && options.runtimes.empty() && plain_python &&
        installations.lacks_every_python()) {
      static const Runtime any_python = python_runtime(std::nullopt);
      add(*probe, any_python);
    }
  }
  if (jobs.empty()) fail("nothing ran: no selected probe runs on {}", join(options.runtimes, " or "));
  return jobs;
}

void keep_shard(std::vector<Job>& jobs, std::size_t index, std::size_t count) {
  std::vector<Job> kept;
  for (std::size_t i = index - 1; i < jobs.size(); i += count) kept.push_back(std::move(jobs[i]));
  jobs = std::move(kept);
}

void prepare_runtimes(std::vector<Job>& jobs, const Progress& progress) {
  std::map<const Runtime*, std::optional<Verdict>> prepared;
  for (auto& job : jobs) {
    if (job.foregone || job.runtime->prepare.empty()) continue;
    if (!prepared.contains(job.runtime)) {
      progress("preparing " + job.runtime->name);
      prepared[job.runtime] = prepare(*job.lab, *job.runtime);
    }
    job.foregone = prepared[job.runtime];
  }
}

}  // namespace labrun

#include "engine/plan.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/launch.hpp"
#include "process/capture.hpp"

namespace labrun {
namespace {

using State = Found::State;

// For what a program printed that had the user's whole environment, since it goes into reports.
std::string without_private_text(const Job& job, const std::string& text) {
  Normaliser::Context context{{{job.lab->root, "<lab>"}, {home_folder(), "<home>"}}};
  for (const auto& [name, value] : own_variables()) context.secrets.consider(name, value);
  return as_message(text, std::move(context));
}

std::optional<Foregone> prepare(const Job& job) {
  constexpr double prepare_timeout = 3600;
  const Runtime& runtime = *job.runtime;
  const fs::path& root = job.lab->root;
  Command command{runtime.prepare, whole_environment(), root, prepare_timeout};
  for (auto& word : command.argv) word = replace_all(word, "{lab}", root.native());
  command.argv[0] =
      resolve_program(root, runtime.prepare[0], environment_variable("PATH")).value_or(command.argv[0]);
  const Captured run = capture(command);
  if (run.failure.empty()) return std::nullopt;

  return Foregone{
      Status::error,
      without_private_text(job, fmt::format("could not prepare {}: `{}` {}\n{}", runtime.name,
                                            join(runtime.prepare, " "), run.failure, trim(run.output)))};
}

std::optional<Foregone> skip_by_version(const Job& job) {
  const Settings& settings = job.settings();
  const Found& found = *job.found;
  if (!found.facts && !found.told) return std::nullopt;
  const Version version = *Version::of_release(found.version());
  std::string_view title = found.facts ? job.runtime->family->title : found.told->name;
  if (title.empty()) title = job.runtime->name;
  if (settings.since && version < *settings.since) {
    return Foregone{Status::skip, fmt::format("needs {} {} or later", title, settings.since->text())};
  }
  if (settings.until && version >= *settings.until) {
    return Foregone{Status::skip, fmt::format("needs {} before {}", title, settings.until->text())};
  }
  return std::nullopt;
}

class Preparer {
 public:
  Preparer(const Lab& lab, Leniency leniency, const Progress& progress, Preparation preparation)
      : lab_(lab), leniency_(leniency), progress_(progress), preparation_(preparation), finder_(lab.root) {}

  void ready(Job& job) {
    job.script =
        job.probe->snippet ? write_snippet(job) : fs::path(lab_.probes_dir.native() + "/" + job.probe->file);
    const std::string& skip = job.settings().skip;
    const auto failure = skip.empty() && preparation_ == Preparation::due ? prepare_once(job) : std::nullopt;
    if (!job.found) job.found = find(job);
    if (!skip.empty()) {
      job.foregone = {Status::skip, skip};
    } else if (failure) {
      job.foregone = failure;
    } else if (job.found->state == State::missing ||
               (job.found->state == State::stand_in && leniency_ == Leniency::none)) {
      job.foregone = {Status::missing, job.found->problem};
    } else if (job.found->state == State::found && !job.found->problem.empty()) {
      job.foregone = {Status::error, without_private_text(job, job.found->problem)};
    } else {
      job.foregone = skip_by_version(job);
    }
    if (!job.foregone && !job.runtime->build.empty() && !job.settings().build_fails)
      job.build = build_for(job);
  }

  // A job on whichever runtime of the family is on PATH, if the lab has none of that family.
  std::optional<Job> substitute_for(const Job& job) {
    const Runtime& pinned = *job.runtime;
    if (&pinned != job.probe->primary || !pinned.version || !pinned.packages.empty()) return std::nullopt;
    for (const auto& runtime : lab_.runtimes) {
      if (runtime.family == pinned.family && find({&lab_, job.probe, &runtime})->state != State::missing)
        return std::nullopt;
    }
    static std::map<const Runtime*, Runtime> on_path;
    Runtime& runtime = on_path[&pinned] = pinned;
    runtime.name = pinned.family->programs.front();
    runtime.version.reset();
    runtime.path.clear();
    runtime.place.clear();
    Job other{&lab_, job.probe, &runtime};
    ready(other);
    return other;
  }

 private:
  // In the environment that the probe will have, since that can choose another program or library.
  std::shared_ptr<const Found> find(const Job& job) {
    auto& known = found_[{job.runtime, &job.settings()}];
    if (known) return known;
    Variables variables = declared_variables(job, false);
    auto& shared = by_variables_[{job.runtime, variables}];
    if (shared) return known = shared;
    Found found = finder_.find(*job.runtime, variables);
    if (found.state == State::missing &&
        job.runtime->place.empty()) {  // no lab has chosen a built-in runtime's program
      variables["PATH"] = environment_variable("PATH");
      found = finder_.find(*job.runtime, variables);
    }
    return known = shared = std::make_shared<const Found>(std::move(found));
  }

  // It may be what makes the runtime, so it comes before the search, unless labrun would have to install
  // that.
  std::optional<Foregone> prepare_once(const Job& job) {
    const Runtime& runtime = *job.runtime;
    if (runtime.prepare.empty() || (runtime.is_installable() && find(job)->state == State::missing))
      return std::nullopt;
    const auto [known, is_new] = prepared_.try_emplace(&runtime);
    if (!is_new) return known->second;
    progress_("preparing " + runtime.name);
    known->second = prepare(job);
    found_.clear();
    by_variables_.clear();
    // A build that fails for want of the runtime's own program is no fault of the probes.
    if (known->second && runtime.path.empty() && find(job)->state == State::missing) known->second.reset();
    return known->second;
  }

  // A second round of one command, as under `bless --settle`, takes over the builds of the first.
  std::shared_ptr<Build> build_for(const Job& job) {
    static std::map<std::vector<std::string>, std::weak_ptr<Build>> shared;
    if (!builds_ && preparation_ == Preparation::due) shared.clear();
    if (!builds_) builds_ = std::make_shared<const TemporaryFolder>();
    std::vector<std::string> recipe = environment_of(declared_variables(job, true));
    std::ranges::copy(build_arguments(job, "{out}"), std::back_inserter(recipe));
    recipe.push_back(job.script);
    auto& known = shared[recipe];
    if (auto build = known.lock()) return build;
    auto build = std::make_shared<Build>(
        Build{builds_, builds_->path() / std::to_string(++builds_planned_) / job.script.stem()});
    known = build;
    return build;
  }

  fs::path write_snippet(Job& job) {
    if (!made_files_) made_files_ = std::make_shared<const TemporaryFolder>();
    job.made_files = made_files_;
    fs::path script = made_files_->path() / job.probe->file;
    if (!fs::exists(script))
      StagedFile(script, job.probe->snippet->text, StagedFile::Durability::cached).commit();
    return script;
  }

  const Lab& lab_;
  Leniency leniency_;
  const Progress& progress_;
  Preparation preparation_;
  Finder finder_;
  std::map<std::pair<const Runtime*, const Settings*>, std::shared_ptr<const Found>> found_;
  std::map<std::pair<const Runtime*, Variables>, std::shared_ptr<const Found>> by_variables_;
  std::map<const Runtime*, std::optional<Foregone>> prepared_;
  std::shared_ptr<const TemporaryFolder> made_files_;
  std::shared_ptr<const TemporaryFolder> builds_;
  std::size_t builds_planned_ = 0;
};

}  // namespace

std::vector<Job> plan_jobs(const Lab& lab, const std::vector<const Probe*>& probes,
                           const std::vector<std::string>& runtimes) {
  for (const auto& name : runtimes) lab.runtime_named(name);
  std::vector<Job> jobs;
  for (const auto* probe : probes) {
    for (const auto* runtime : probe->runtimes) {
      if (runtimes.empty() || has(runtimes, runtime->name)) jobs.push_back({&lab, probe, runtime});
    }
  }
  for (const auto& name : runtimes) {
    if (std::ranges::count(jobs, lab.find_runtime(name), &Job::runtime) == 0)
      fail("nothing ran: no selected probe runs on {}", name);
  }
  return jobs;
}

void keep_shard(std::vector<Job>& jobs, std::size_t index, std::size_t count) {
  std::vector<Job> kept;
  for (std::size_t i = index - 1; i < jobs.size(); i += count) kept.push_back(std::move(jobs[i]));
  jobs = std::move(kept);
}

void ready_jobs(std::vector<Job>& jobs, Leniency leniency, const Progress& progress,
                Preparation preparation) {
  if (jobs.empty()) return;
  Preparer preparer(*jobs.front().lab, leniency, progress, preparation);
  for (auto job = jobs.begin(); job != jobs.end(); ++job) {
    preparer.ready(*job);
    if (leniency != Leniency::any_of_kind || job->found->state != State::missing) continue;
    if (auto other = preparer.substitute_for(*job)) job = jobs.insert(job + 1, std::move(*other));
  }
}

}  // namespace labrun

#include "record/evidence.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "record/description.hpp"

namespace labrun {

std::string text_of(const Result& result) {
  return restore_versions(result.form.text, result.form.versions);
}

void for_each_part(const std::vector<Article>& articles,
                   const std::function<void(const Article&, const Snippet&)>& visit_snippet,
                   const std::function<void(const Article&, const Region&)>& visit_region) {
  constexpr std::size_t most_faults = 20;
  std::vector<std::string> faults;
  const auto visit_all = [&](const Article& article, const auto& parts, const auto& visit) {
    for (const auto& part : parts) {
      try {
        visit(article, part);
      } catch (const Error& error) {
        faults.push_back(fmt::format("{}: {}", article.place_of(part.line), error.what()));
      }
      if (faults.size() == most_faults) fail("{}\nand perhaps more", join(faults, "\nlabrun: "));
    }
  };
  for (const auto& article : articles) {
    visit_all(article, article.snippets, visit_snippet);
    visit_all(article, article.regions, visit_region);
  }
  if (!faults.empty()) fail("{}", join(faults, "\nlabrun: "));
}

Evidence::Evidence(const Lab& lab, const std::vector<Article>& articles, Scope scope)
    : lab_(lab), articles_(articles) {
  std::set<Subject> needed;
  const auto need = [&](std::vector<Subject> subjects) {
    needed.insert(subjects.begin(), subjects.end());
    return subjects;
  };
  if (scope == Scope::whole_lab) need(every_run(lab));
  std::map<const Article*, SubjectFinder> finders;
  for (const Article& article : articles) finders.try_emplace(&article, lab, article);
  for_each_part(
      articles,
      [&](const Article& article, const Snippet& snippet) {
        snippets_[&snippet] = need(finders.at(&article).of(snippet));
      },
      [&](const Article& article, const Region& region) {
        subjects_[&region] = need(finders.at(&article).of(region.quote));
        if (region.quote.sample) sampled_.insert(subjects_[&region].front());
      });
  plan({needed.begin(), needed.end()});
}

// The subjects are sorted, which is the lab's order.
void Evidence::plan(const std::vector<Subject>& subjects) {
  for (const auto& [probe, runtime] : subjects) {
    if (probe != nullptr && !scripts_.contains(probe)) scripts_[probe] = script_of(lab_, *probe);
    if (probe == nullptr || runtime == nullptr) continue;
    places_.emplace(Subject{probe, runtime}, jobs_.size());
    jobs_.push_back({&lab_, probe, runtime});
  }
}

void Evidence::require_runtimes() {
  const auto require = [](const Runtime& runtime, const Found& found) {
    if (found.state == Found::State::found) return;
    fail("the runtime {} is missing: {}{}{}", runtime.name, found.problem,
         found.state == Found::State::stand_in ? ", and a stand-in does not count here" : "",
         runtime.is_installable() ? "; `labrun runtimes install` fetches it" : "");
  };
  for (const Job& job : jobs_) found_.try_emplace(job.runtime, *job.found);
  std::set<const Runtime*> required;
  const auto require_for = [&](const Article&, const auto& part) {
    for (const auto& [probe, runtime] : subjects_of(part)) {
      if (runtime == nullptr || !required.insert(runtime).second) continue;
      if (!found_.contains(runtime)) found_[runtime] = Finder(lab_.root).find(*runtime);
      require(*runtime, found_[runtime]);
    }
  };
  for_each_part(articles_, require_for, require_for);
  for (const Job& job : jobs_) {
    if (job.foregone && job.foregone->status == Status::missing) require(*job.runtime, *job.found);
  }
}

// A sample is shown as it was printed, so no shortcut may have made it.
void Evidence::check(const RunOptions& run) {
  std::vector<Job> others;
  std::vector<Job> sampled;
  for (const Job& job : jobs_)
    (sampled_.contains({job.probe, job.runtime}) ? sampled : others).push_back(job);
  RunOptions plain = run;
  plain.clock = ClockKind::real;
  plain.starts_warm = false;
  const auto add = [&](const std::vector<Job>& jobs, const RunOptions& how, bool keep_raw) {
    if (jobs.empty()) return;
    for (Result& result :
         check_jobs(jobs, how, {.keep = Brief::Keep::all_text, .attempt = {.keep_raw = keep_raw}})) {
      result.job = &jobs_[places_.at({result.job->probe, result.job->runtime})];
      results_.push_back(std::move(result));
    }
  };
  add(others, run, false);
  add(sampled, plain, true);
  std::ranges::sort(results_, {}, &Result::job);
}

void Evidence::gather(const RunOptions& run) {
  ready_jobs(jobs_, Leniency::none, run.progress);
  require_runtimes();
  check(run);
  for (const auto& [probe, script] : scripts_) {
    if (script_of(lab_, *probe) == script) continue;
    fail("{} changed while the probes ran; try again", lab_.relative(lab_.path_of(*probe)));
  }
}

std::string Evidence::objections() const {
  std::string lines;
  for (const auto& article : articles_) {
    std::set<Subject> told;
    const auto object = [&](const auto& part, std::string_view verb) {
      for (const Subject& subject : subjects_of(part)) {
        if (!places_.contains(subject) || !is_failure(result_of(subject).status)) continue;
        if (!told.insert(subject).second) continue;
        lines += fmt::format("{}: {} {}, which does not pass on {}\n", article.place_of(part.line), verb,
                             subject.probe->id, subject.runtime->name);
      }
    };
    for (const auto& snippet : article.snippets) object(snippet, "holds");
    for (const auto& region : article.regions) object(region, "quotes");
  }
  return lines;
}

}  // namespace labrun

#include "record/evidence.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "lab/select.hpp"
#include "record/description.hpp"

namespace labrun {
namespace {

using Kind = Quote::Kind;

std::vector<Subject> runs_of(const std::vector<const Probe*>& probes) {
  std::vector<Subject> subjects;
  for (const auto* probe : probes) {
    for (const auto* runtime : probe->runtimes) subjects.push_back({probe, runtime});
  }
  return subjects;
}

std::vector<Subject> every_run(const Lab& lab) {
  return runs_of(select_probes(lab, std::vector<std::string>()));
}

Subject one_run(const Lab& lab, const Quote& quote) {
  const auto probes = select_in_lab(lab, {quote.operands[0]});
  if (probes.size() > 1) {
    fail("\"{}\" is ambiguous: it names {} probes, such as {} and {}", quote.operands[0], probes.size(),
         probes[0]->id, probes[1]->id);
  }
  const Probe& probe = *probes.front();
  if (quote.runtimes.empty()) return {&probe, probe.primary};
  const Runtime& runtime = lab.runtime_named(quote.runtimes[0]);
  if (!has(probe.runtimes, &runtime)) fail("{} does not run on {}", probe.id, runtime.name);
  return {&probe, &runtime};
}

std::vector<Subject> matrix_runs(const Lab& lab, const Quote& quote) {
  const auto probes = select_in_lab(lab, quote.operands);
  auto subjects = runs_of(probes);
  if (quote.runtimes.empty()) return subjects;
  std::erase_if(subjects, [&](const Subject& run) { return !has(quote.runtimes, run.runtime->name); });
  for (const auto& name : quote.runtimes) {
    if (std::ranges::count(subjects, &lab.runtime_named(name), &Subject::runtime) == 0)
      fail("none of these probes runs on {}", name);
  }
  for (const auto* probe : probes) {
    if (std::ranges::count(subjects, probe, &Subject::probe) == 0)
      fail("{} does not run on {}", probe->id, join(quote.runtimes, " or "));
  }
  return subjects;
}

const Runtime& cited_runtime(const Lab& lab, const Quote& quote) {
  if (!quote.runtimes.empty()) {
    const Runtime& named = lab.runtime_named(quote.runtimes[0]);
    if (named.family == nullptr)
      fail("{} is a bare command, so it has no standard library to cite", named.name);
    return named;
  }
  if (const JsonNode* primary = lab.json->find("primary")) {
    if (const Runtime& runtime = lab.runtime_named(primary->string()); runtime.family != nullptr)
      return runtime;
  }
  const auto first =
      std::ranges::find_if(lab.runtimes, [](const Runtime& runtime) { return runtime.family != nullptr; });
  if (first == lab.runtimes.end()) fail("the lab has no runtime whose standard library could be cited");
  return *first;
}

bool rests_on_a_runtime(const Region& region) {
  const Quote& quote = region.quote;
  return quote.kind != Kind::index && (quote.kind != Kind::runtimes || !quote.operands.empty());
}

std::vector<Subject> find_subjects(const Lab& lab, const Article& article, const Quote& quote) {
  std::vector<Subject> subjects;
  switch (quote.kind) {
    case Kind::output:
    case Kind::value:
    case Kind::source:
      return {one_run(lab, quote)};
    case Kind::matrix:
      return matrix_runs(lab, quote);
    case Kind::cite:
      return {{nullptr, &cited_runtime(lab, quote)}};
    case Kind::runtimes:
      // With no operands it reports on the other regions, or on the whole lab if they run nothing.
      if (quote.operands.empty() && std::ranges::any_of(article.regions, rests_on_a_runtime)) return {};
      return runs_of(select_in_lab(lab, quote.operands));
    case Kind::index:
      for (const auto* probe : select_in_lab(lab, quote.operands)) subjects.push_back({probe, nullptr});
  }
  return subjects;
}

}  // namespace

void for_each_region(const std::vector<Article>& articles,
                     const std::function<void(const Article&, const Region&)>& visit) {
  constexpr std::size_t most_faults = 20;
  std::vector<std::string> faults;
  for (const auto& article : articles) {
    for (const auto& region : article.regions) {
      try {
        visit(article, region);
      } catch (const Error& error) {
        faults.push_back(fmt::format("{}: {}", article.place_of(region), error.what()));
      }
      if (faults.size() == most_faults) fail("{}\nand perhaps more", join(faults, "\nlabrun: "));
    }
  }
  if (!faults.empty()) fail("{}", join(faults, "\nlabrun: "));
}

Evidence::Evidence(const Lab& lab, const std::vector<Article>& articles, Scope scope)
    : lab_(lab), articles_(articles) {
  std::set<Subject> needed;
  if (scope == Scope::whole_lab) std::ranges::copy(every_run(lab), std::inserter(needed, needed.end()));
  for_each_region(articles, [&](const Article& article, const Region& region) {
    const auto& subjects = subjects_[&region] = find_subjects(lab, article, region.quote);
    needed.insert(subjects.begin(), subjects.end());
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
  for_each_region(articles_, [&](const Article&, const Region& region) {
    for (const auto& [probe, runtime] : subjects_of(region)) {
      if (runtime == nullptr || !required.insert(runtime).second) continue;
      if (!found_.contains(runtime)) found_[runtime] = Finder(lab_.root).find(*runtime);
      require(*runtime, found_[runtime]);
    }
  });
  for (const Job& job : jobs_) {
    if (job.foregone && job.foregone->status == Status::missing) require(*job.runtime, *job.found);
  }
}

void Evidence::gather(const RunOptions& run) {
  ready_jobs(jobs_, Leniency::none, run.progress);
  require_runtimes();
  results_ = check_jobs(jobs_, run, {.keep = Brief::Keep::all_text});
  for (const auto& [probe, script] : scripts_) {
    if (script_of(lab_, *probe) == script) continue;
    fail("{} changed while the probes ran; try again", lab_.relative(lab_.path_of(*probe)));
  }
}

std::string Evidence::objections() const {
  std::string lines;
  for (const auto& article : articles_) {
    std::set<Subject> told;
    for (const auto& region : article.regions) {
      for (const Subject& subject : subjects_of(region)) {
        if (!places_.contains(subject) || !is_failure(result_of(subject).status)) continue;
        if (!told.insert(subject).second) continue;
        lines += fmt::format("{}: quotes {}, which does not pass on {}\n", article.place_of(region),
                             subject.probe->id, subject.runtime->name);
      }
    }
  }
  return lines;
}

}  // namespace labrun

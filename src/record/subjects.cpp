#include "record/subjects.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "lab/select.hpp"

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

Subject one_run(const Lab& lab, const Quote& quote, const std::vector<const Probe*>& probes) {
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

std::vector<Subject> matrix_runs(const Lab& lab, const Quote& quote,
                                 const std::vector<const Probe*>& probes) {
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

// The primary, unless lab.json has it skip the probe and another runtime does not.
const Runtime* witness_of(const Probe& probe) {
  const auto will_run = [&](const Runtime* runtime) {
    const Settings& settings = probe.settings_on(*runtime);
    const auto& version = runtime->version;
    return settings.skip.empty() && settings.xfail.empty() &&
           !(version && ((settings.since && *version < *settings.since) ||
                         (settings.until && *version >= *settings.until)));
  };
  const auto other = std::ranges::find_if(probe.runtimes, will_run);
  return will_run(probe.primary) || other == probe.runtimes.end() ? probe.primary : *other;
}

}  // namespace

SubjectFinder::SubjectFinder(const Lab& lab, const Article& article)
    : lab_(lab),
      article_(article),
      runs_anything_(!article.snippets.empty() || std::ranges::any_of(article.regions, rests_on_a_runtime)) {
  for (const Snippet& snippet : article.snippets) snippet_ids_[snippet.marker.name] = article.id_of(snippet);
}

std::vector<const Probe*> SubjectFinder::select(std::vector<std::string> selectors) const {
  for (auto& selector : selectors) {
    const auto snippet = snippet_ids_.find(selector);
    if (snippet == snippet_ids_.end()) continue;
    if (const Probe* probe = lab_.find_probe(selector)) {
      fail("\"{}\" is ambiguous: write {} for the snippet, or {} for the script", selector, snippet->second,
           lab_.relative(lab_.path_of(*probe)));
    }
    selector = snippet->second;
  }
  return select_in_lab(lab_, selectors);
}

std::vector<Subject> SubjectFinder::of(const Quote& quote) const {
  std::vector<Subject> subjects;
  switch (quote.kind) {
    case Kind::output:
    case Kind::value:
    case Kind::source:
      return {one_run(lab_, quote, select({quote.operands[0]}))};
    case Kind::matrix:
      return matrix_runs(lab_, quote, select(quote.operands));
    case Kind::cite:
      return {{nullptr, &cited_runtime(lab_, quote)}};
    case Kind::runtimes:
      // With no operands it reports on the rest of the article, or on the whole lab if that runs nothing.
      if (quote.operands.empty() && runs_anything_) return {};
      return runs_of(select(quote.operands));
    case Kind::index:
      for (const auto* probe : select(quote.operands)) subjects.push_back({probe, nullptr});
  }
  return subjects;
}

std::vector<Subject> SubjectFinder::of(const Snippet& snippet) const {
  const std::string& id = snippet_ids_.at(snippet.marker.name);
  std::vector<Subject> subjects;
  for (auto probe = std::ranges::lower_bound(lab_.probes, id, {}, &Probe::id);
       probe != lab_.probes.end() && (probe->id == id || probe->id.starts_with(id + "+")); ++probe) {
    if (probe->snippet && probe->snippet->article == article_.name)
      subjects.push_back({&*probe, witness_of(*probe)});
  }
  if (subjects.empty())
    fail(R"(this snippet is no probe, since "records" in lab.json does not list {})", article_.name);
  if (subjects.size() > 1 && !snippet.claims.empty())
    fail(
        "this snippet has several cases, so its comments cannot show the output; quote a case with `output`");
  return subjects;
}

std::vector<Subject> every_run(const Lab& lab) {
  return runs_of(select_in_lab(lab, {}));
}

}  // namespace labrun

#include "engine/bless.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/lasting.hpp"

namespace labrun {
namespace {

using Cause = Refusal::Cause;

std::optional<Cause> cause_in(const Result& result, bool some_ran_well) {
  if (result.doubt == Verdict::Doubt::unstable) return Cause::unstable;
  if (result.doubt == Verdict::Doubt::machine_too_busy) return Cause::machine_too_busy;
  if (result.status == Status::timeout) return Cause::timeout;
  if (result.status == Status::error) return some_ran_well ? Cause::fails_somewhere : Cause::fails_everywhere;
  return result.variation.will_not_last ? std::optional(Cause::will_not_last) : std::nullopt;
}

std::optional<Refusal> refusal_in(const std::vector<Result>& results) {
  const bool some_ran_well = std::ranges::any_of(results, [](const Result& result) {
    return result.status == Status::pass || is_mismatch(result.status);
  });
  std::optional<Refusal> gravest;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto cause = cause_in(results[i], some_ran_well);
    if (cause && (!gravest || *cause < gravest->cause)) gravest = {*cause, i};
  }
  return gravest;
}

Brief brief_for(const BlessOptions& options) {
  return {.aim = options.upgrades ? Question::Aim::upgrade : Question::Aim::bless,
          .runs = options.runs,
          .keep = Brief::Keep::mismatched_text,
          .attempt = {.keep_raw = options.upgrades}};
}

}  // namespace

Proofs::Proofs(const std::vector<Job>& jobs, const RunOptions& run, const BlessOptions& options)
    : options_(options), loop_(in_plan_order(jobs), run, brief_for(options)) {
  for (const auto& job : jobs) ++open_[job.probe].jobs;
}

void Proofs::take(Result result, Open& open) const {
  std::string text = std::exchange(result.form.text, {});
  // That of a snippet which went wrong has the lines to look at in its article.
  if (is_mismatch(result.status) || !is_failure(result.status) || !result.job->probe->snippet)
    std::exchange(result.raw, {});
  const Settings& settings = result.job->settings();
  const bool is_new_text = is_mismatch(result.status) && result.doubt == Verdict::Doubt::none &&
                           settings.xfail.empty() && (result.needs_upgrade || !options_.upgrades);
  if (is_new_text && !options_.upgrades) {
    result.variation = study_lasting(text, settings.rules, settings.chosen_masks, today());
    if (result.variation.will_not_last)
      result.message = "its output will not last: it holds " + *result.variation.will_not_last;
  }
  if (is_new_text && !result.variation.will_not_last) {
    auto& parked = open.by_digest[std::hash<std::string>()(text)];
    if (!parked) parked = std::make_shared<const ParkedText>(std::move(text));
    open.blessing.texts[result.job] = parked;
  }
  if (result.variation.will_not_last) result.diff.clear();
  open.blessing.results.push_back(std::move(result));
}

std::optional<Blessing> Proofs::next() {
  while (auto result = loop_.next()) {
    const Probe* const probe = result->job->probe;
    Open& open = open_.at(probe);
    take(std::move(*result), open);
    if (open.blessing.results.size() < open.jobs) continue;
    Blessing blessing = std::move(open_.extract(probe).mapped().blessing);
    blessing.probe = probe;
    std::ranges::sort(blessing.results, {}, &Result::job);
    blessing.refusal = refusal_in(blessing.results);
    if (blessing.refusal) blessing.texts.clear();
    return blessing;
  }
  return std::nullopt;
}

GoldenStore::GoldenStore(const Lab& lab, const std::vector<Job>& jobs, const BlessOptions& options)
    : lab_(lab), options_(options), gate_(lab), history_(jobs) {
  history_.begin(jobs);
}

void GoldenStore::store(Blessing& blessing, const std::function<std::vector<Edit>()>& first) {
  // New settings change what every runtime prints, so they are taken with all of the texts or with none.
  if (!blessing.settings.empty() && !blessing.declined.empty()) {
    for (const auto& [job, text] : std::exchange(blessing.texts, {})) blessing.declined.insert(job);
    blessing.settings.clear();
  }
  std::map<const Runtime*, Intent> intents;
  for (const auto* runtime : blessing.probe->runtimes) {
    // Under xfail the golden is what should be printed and is not, so no other runtime's text may replace it.
    const bool stays = options_.names_runtimes || !blessing.probe->settings_on(*runtime).xfail.empty();
    intents[runtime].kind = stays ? Intent::Kind::keep : Intent::Kind::follow;
  }
  std::map<const ParkedText*, std::string> loaded;
  bool anything_ran = false;
  bool vouched = options_.is_reviewed || options_.upgrades;
  for (const auto& result : blessing.results) {
    if (result.status == Status::missing) continue;
    anything_ran |= result.status != Status::skip;
    vouched |= result.status == Status::pass || history_.has_ever_passed(*result.job);
    Intent& intent = intents[result.job->runtime] = {result.status == Status::skip ? Intent::Kind::skip
                                                                                   : Intent::Kind::keep};
    if (const auto text = blessing.texts.find(result.job); text != blessing.texts.end()) {
      const auto [place, is_new] = loaded.try_emplace(text->second.get());
      if (is_new) place->second = text->second->load();
      intent = {Intent::Kind::store, &place->second};
    }
  }

  const auto plan = [&] {
    blessing.changes = plan_goldens(lab_, *blessing.probe, intents);
    std::vector<Edit> edits = first ? first() : std::vector<Edit>();
    for (auto& edit : blessing.changes.edits) edits.emplace_back(std::move(edit)).is_vouched_for = vouched;
    loaded.clear();
    return edits;
  };
  try {
    if (anything_ran && !blessing.refusal) blessing.changes.edits = gate_.plan_and_apply(plan);
  } catch (const Error& error) {
    const auto told = std::ranges::find_if(
        blessing.results, [&](const Result& one) { return blessing.texts.contains(one.job); });
    blessing.refusal = {Cause::cannot_write, told != blessing.results.end()
                                                 ? static_cast<std::size_t>(told - blessing.results.begin())
                                                 : 0};
    blessing.results[blessing.refusal->result] = {.job = blessing.results[blessing.refusal->result].job,
                                                  .status = Status::error,
                                                  .message = printable(error.what())};
    blessing.changes = {};
    blessing.texts.clear();
  }
  for (auto& result : blessing.results) {
    if (blessing.texts.contains(result.job)) {
      blessing.stored.insert(result.job);
      result.status = Status::pass;
      result.message.clear();
      result.diff.clear();
      result.cause.clear();
      result.needs_upgrade = false;
    }
    history_.note(result);
  }
}

void GoldenStore::prune(const StaleGolden& stale) {
  gate_.apply({plan_pruning(lab_, stale)});
}

std::vector<StaleGolden> prunable(std::vector<StaleGolden> stale, const std::vector<Job>& jobs,
                                  bool whole_lab) {
  std::erase_if(stale, [&](const StaleGolden& golden) {
    const auto is_its_job = [&](const Job& job) { return job.probe->id == golden.id; };
    return golden.is_among_other_files || (!whole_lab && std::ranges::none_of(jobs, is_its_job));
  });
  return stale;
}

}  // namespace labrun

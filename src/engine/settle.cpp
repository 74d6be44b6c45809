#include "engine/settle.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

using Cause = Refusal::Cause;

constexpr std::size_t most_rounds = 10;
constexpr int most_studies = 3;

Proposal setting_for(std::string key, const char* setting, std::string value) {
  return {{std::move(key), setting, Amendment::Shape::value, {std::move(value)}}};
}

bool may_tear_lines(const Job& job) {
  const Family* const family = job.runtime->family;
  return family != nullptr && !family->starts_threads.empty() &&
         Regex(family->starts_threads).found_in(read_file_or_empty(job.script));
}

bool ran(const Result& result) {
  return result.status != Status::skip && result.status != Status::missing;
}

using ProposalsByJob = std::vector<std::pair<const Job*, std::vector<Proposal>>>;

// Where every runtime needs the same, one entry for the probe serves them all. It would be unproved for a
// runtime that --runtime has left out.
std::vector<Proposal> for_fewest_entries(const ProposalsByJob& of_jobs, const Blessing& blessing) {
  const auto amendments = [](const auto& of_job) {
    std::vector<Amendment> all;
    all.reserve(of_job.second.size());
    for (const auto& proposal : of_job.second) all.push_back(proposal.amendment);
    return all;
  };
  if (!of_jobs.empty() && blessing.results.size() == blessing.probe->runtimes.size() &&
      std::ranges::adjacent_find(of_jobs, std::not_equal_to(), amendments) == of_jobs.end())
    return of_jobs.front().second;
  std::vector<Proposal> all;
  for (const auto& [job, proposals] : of_jobs) {
    for (const auto& proposal : proposals) all.emplace_back(proposal).amendment.entry = entry_key(*job, true);
  }
  return all;
}

std::optional<std::string> amended(std::optional<std::string> text, const std::vector<Proposal>& proposals) {
  for (const auto& proposal : proposals) text = amend(text, proposal.amendment);
  return text;
}

void propose_value(std::vector<Proposal>& proposals, const Blessing& blessing, const char* setting,
                   const char* value) {
  ProposalsByJob of_jobs;
  for (const auto& result : blessing.results) {
    if (ran(result))
      of_jobs.push_back({result.job, {setting_for(entry_key(*result.job, false), setting, value)}});
  }
  std::ranges::move(for_fewest_entries(of_jobs, blessing), std::back_inserter(proposals));
}

// Where only tokens vary, no two threads have printed at once.
bool lines_race(const Result& result) {
  return result.doubt == Verdict::Doubt::unstable &&
         (!result.variation.settles || !result.variation.advice.unordered.empty());
}

std::map<std::string, std::size_t> digests_by_runtime(const Blessing& blessing) {
  std::map<std::string, std::size_t> digests;
  for (const auto& [job, text] : blessing.texts)
    digests[job->runtime->name] = std::hash<std::string>()(text->load());
  return digests;
}

// Advice that has just failed, or that rests on settings which are not kept, is no advice.
Blessing without_advice(Blessing refused, const std::vector<Proposal>& settings) {
  std::vector<std::string> tried;
  for (const auto& proposal : settings) {
    if (!has(tried, proposal.amendment.text())) tried.push_back(proposal.amendment.text());
  }
  if (!tried.empty()) refused.tried = fmt::format("--settle tried {}, which was not enough", join(tried));
  for (auto& result : refused.results) {
    result.variation.advice = {0};
    result.variation.settles = false;
  }
  return refused;
}

}  // namespace

Settler::Settler(const Lab& lab, GoldenStore& store, std::vector<std::string> runtimes, RunOptions run,
                 BlessOptions options)
    : root_(lab.root),
      store_(store),
      neighbours_(lab),
      runtimes_(std::move(runtimes)),
      run_(std::move(run)),
      options_(options) {}

bool Settler::take(Blessing& blessing) {
  const auto is_new = [](const Result& one) { return !ran(one) || one.status == Status::no_golden; };
  const bool may_lack_a_file = !blessing.texts.empty() && std::ranges::all_of(blessing.results, is_new) &&
                               !blessing.probe->settings->copies_folder &&
                               blessing.probe->settings->copy.empty() &&
                               neighbours_.are_named_by(*blessing.probe);
  if (!blessing.refusal && !may_lack_a_file) return false;
  Candidate candidate{.first = std::move(blessing), .tried_folder = may_lack_a_file};
  if (may_lack_a_file) propose_value(candidate.settings, candidate.first, "workdir", R"("folder")");
  if (may_lack_a_file || propose(candidate, candidate.first)) {
    const std::string& id = candidate.first.probe->id;
    candidates_.emplace(id, std::move(candidate));
  } else {
    decided_.push_back(std::move(candidate.first));
  }
  return true;
}

// Rules are drawn from all the outputs so far, so each failed proof is followed by more of them.
bool Settler::propose_for_text(Candidate& candidate, const Blessing& refused) const {
  const bool is_unstable = refused.refusal->cause == Cause::unstable;
  if (is_unstable && !candidate.unproved.empty()) {
    candidate.unproved.clear();
    return true;
  }
  if (is_unstable && ++candidate.studies > most_studies) return false;
  ProposalsByJob of_jobs;
  bool settles = true;
  for (const auto& result : refused.results) {
    if (!ran(result)) continue;
    Variation variation = result.variation;
    auto& outputs = candidate.outputs[result.job->runtime->name];
    if (is_unstable) {
      outputs.insert(outputs.end(), result.outputs.begin(), result.outputs.end());
      variation = study_variation({outputs.begin(), outputs.end()});
      settles &= variation.settles || (variation.lines.empty() && result.doubt != Verdict::Doubt::unstable);
    } else {
      settles &= !variation.will_not_last || variation.settles;
    }
    std::string sample = is_unstable && !outputs.empty() ? outputs.front() : "";
    for (const auto& line : variation.will_not_last ? variation.lines : std::vector<VaryingLine>())
      sample += line.readings[0].text + "\n";
    const bool overrides_user = (variation.advice.masks & result.job->settings().chosen_masks) != 0;
    settles &= !overrides_user;
    of_jobs.emplace_back(result.job, proposals_for(variation.advice, *result.job, sample));
  }
  // Five outputs may not have shown all that varies, as when a die fell alike in each.
  if (!settles) return is_unstable && candidate.studies == 1 && !candidate.outputs.empty();
  const auto proposals = for_fewest_entries(of_jobs, refused);
  // What is found to last no longer was found under the unproved rules, and stands or falls with them.
  auto& target = is_unstable || !candidate.unproved.empty() ? candidate.unproved : candidate.settings;
  target.insert(target.end(), proposals.begin(), proposals.end());
  return !proposals.empty();
}

// Returns whether there is anything more to try.
bool Settler::propose(Candidate& candidate, const Blessing& refused) const {
  const auto [cause, index] = *refused.refusal;
  const Job& job = *refused.results[index].job;
  if (cause == Cause::fails_everywhere) {
    if (job.settings().copies_folder || !refused.results[index].exit ||
        std::exchange(candidate.tried_folder, true))
      return false;
    propose_value(candidate.settings, refused, "workdir", R"("folder")");
    return true;
  }
  if (cause == Cause::fails_somewhere) {
    for (const auto& result : refused.results) {
      if (result.status != Status::error || result.doubt != Verdict::Doubt::none) continue;
      if (!result.exit) return false;
      candidate.settings.push_back(
          setting_for(entry_key(*result.job, true), "exit", exit_setting({*result.exit})));
      candidate.settings.back().allows = last_line_of(result);
    }
    return true;
  }
  if (refused.results[index].status == Status::error) return false;  // in some runs only
  if (cause == Cause::unstable && !job.settings().whole_lines && candidate.unproved.empty() &&
      std::ranges::any_of(refused.results, lines_race) && may_tear_lines(job) &&
      !std::exchange(candidate.tried_whole_lines, true)) {
    propose_value(candidate.settings, refused, "whole_lines", "true");
    candidate.outputs.clear();
    candidate.studies = 0;
    return true;
  }
  return (cause == Cause::unstable || cause == Cause::will_not_last) && propose_for_text(candidate, refused);
}

void Settler::begin_round() {
  std::optional<std::string> text = read_settings(root_);
  for (auto named = candidates_.begin(); named != candidates_.end();) {
    Candidate& candidate = named->second;
    try {
      if (rounds_.size() == most_rounds) fail("{} rounds of settings did not settle it", most_rounds);
      auto with_these = amended(amended(text, candidate.settings), candidate.unproved);
      if (with_these)
        JsonNode::parse(*with_these, "lab.json");  // a mask that is set already would be set twice
      text = std::move(with_these);
      ++named;
    } catch (const Error& error) {
      candidate.first.tried = fmt::format("--settle left it alone: {}", error.what());
      decided_.push_back(std::move(candidate.first));
      named = candidates_.erase(named);
    }
  }
  if (candidates_.empty()) return;

  Round& round = rounds_.emplace_back(Round{load_lab(root_, text)});
  std::vector<const Probe*> probes;
  for (const auto& [id, candidate] : candidates_) {
    probes.push_back(round.lab.find_probe(id));
    if (probes.back() == nullptr) fail("the probe {} went while it was being settled", id);
  }
  round.jobs = plan_jobs(round.lab, probes);
  std::erase_if(round.jobs,
                [&](const Job& job) { return !runtimes_.empty() && !has(runtimes_, job.runtime->name); });
  ready_jobs(round.jobs, Leniency::none, run_.progress, Preparation::done);
  round.store = std::make_unique<GoldenStore>(round.lab, round.jobs, options_);
  proofs_.emplace(round.jobs, run_, options_);
}

// Nothing if there is more to try.
std::optional<Blessing> Settler::conclude(Candidate& candidate, Blessing proof) const {
  if (proof.refusal && propose(candidate, proof)) return std::nullopt;
  // A probe that varied, and now agrees with itself with no setting, has only been lucky.
  if (!proof.refusal && candidate.studies > 0 && candidate.unproved.empty()) {
    proof.refusal = {Cause::unstable, 0};
    if (propose_for_text(candidate, proof)) return std::nullopt;
    return without_advice(std::move(candidate.first), {});
  }
  if (!candidate.first.refusal &&
      (proof.refusal || digests_by_runtime(proof) == digests_by_runtime(candidate.first)))
    return std::move(candidate.first);
  if (proof.refusal) return without_advice(std::move(proof), candidate.settings);
  proof.settings = std::move(candidate.settings);
  std::ranges::move(candidate.unproved, std::back_inserter(proof.settings));
  return proof;
}

std::optional<Blessing> Settler::next() {
  while (decided_.empty() && !candidates_.empty()) {
    auto proof = proofs_ ? proofs_->next() : std::nullopt;
    if (!proof) {
      proofs_.reset();
      begin_round();
      continue;
    }
    const auto found = candidates_.find(proof->probe->id);
    if (auto blessing = conclude(found->second, std::move(*proof))) {
      decided_.push_back(std::move(*blessing));
      candidates_.erase(found);
    }
  }
  if (decided_.empty()) {
    proofs_.reset();
    return std::nullopt;
  }
  Blessing blessing = std::move(decided_.front());
  decided_.pop_front();
  return blessing;
}

void Settler::store(Blessing& blessing) {
  const auto round = std::ranges::find(rounds_, blessing.results.front().job->lab,
                                       [](const Round& one) { return &one.lab; });
  if (round == rounds_.end()) return store_.store(blessing);
  if (blessing.refusal) return;
  round->store->store(blessing, [&]() -> std::vector<Edit> {
    const auto before = read_settings(root_);
    const auto after = amended(before, blessing.settings);
    if (after == before) return {};
    return {{Edit::Kind::settings, root_ / "lab.json", after, before}};
  });
}

}  // namespace labrun

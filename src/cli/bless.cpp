#include "engine/bless.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/common.hpp"
#include "engine/history.hpp"
#include "golden/golden_changes.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "report/variation_view.hpp"

namespace labrun {
namespace {

// Shows each distinct change once and asks. The end of the input is a no to all that is left.
class Review {
 public:
  explicit Review(Console& console) : console_(console) {}

  bool accepts(const Result& result) {
    const Diff diff = result.diff.empty() ? diff_texts("", result.form.text) : result.diff;
    const auto [known, is_new] = answers_.try_emplace({result.golden, result.form.text}, false);
    if (!is_new || !reading_) return known->second;
    console_.print(fmt::format("{} on {}\n{}", console_.style().bold(result.job->probe->id),
                               runtime_label(*result.job),
                               indent(render_diff(diff, result.golden, console_.style()), "    ")));
    for (std::string line; true;) {
      console_.print("accept? [y]es, [n]o, [q]uit: ");
      const std::string_view answer = std::getline(std::cin, line) ? trim(line) : "q";
      const bool yes = answer == "y" || answer == "Y" || answer == "yes";
      reading_ = answer != "q" && answer != "quit";
      if (!yes && reading_ && !answer.empty() && answer != "n" && answer != "N" && answer != "no") continue;
      console_.print("\n");
      return known->second = yes;
    }
  }

 private:
  Console& console_;
  std::map<std::pair<std::string, std::string>, bool> answers_;
  bool reading_ = true;
};

class Blesser {
 public:
  Blesser(const Lab& lab, const std::vector<Job>& jobs, const Options& options, Console& console)
      : lab_(lab), options_(options), console_(console), view_(jobs, console.style()), review_(console) {}

  void refuse(const Blessing& blessing) {
    console_.print(view_.render(blessing.results[*blessing.refusal], "refused") +
                   indent(render_variation(blessing.variation, *blessing.probe, console_.style()), "    "));
    ++refused_;
  }

  // A result that is stored becomes a pass.
  void store(Blessing& blessing) {
    std::map<const Runtime*, Intent> intents;
    for (const auto* runtime : blessing.probe->runtimes) {
      intents[runtime].kind = options_.runtimes.empty() ? Intent::Kind::follow : Intent::Kind::keep;
    }
    std::string lines;
    bool anything_ran = false;
    for (auto& result : blessing.results) {
      if (result.status == Status::missing) continue;
      std::string_view word;
      const bool ran = result.status != Status::skip;
      anything_ran = anything_ran || ran;
      intents[result.job->runtime].kind = ran ? Intent::Kind::keep : Intent::Kind::skip;
      if (is_failure(result.status)) {
        const bool accepted = !options_.review || review_.accepts(result);
        word = accepted ? "blessed" : "declined";
        result.diff.clear();
        result.message.clear();
        if (accepted) {
          intents[result.job->runtime] = {Intent::Kind::store, std::move(result.form.text)};
          result.status = Status::pass;
        }
      }
      if (!result.fallback.empty() && result.status == Status::pass) {
        result.notes.push_back("cannot use the fast clock: " + result.fallback);
      }
      lines += view_.render(result, word);
    }
    // Written before anything is printed, so that nothing is called blessed that is not.
    if (anything_ran) lines += indent(render_changes(store_goldens(lab_, *blessing.probe, intents)), "    ");
    console_.print(lines);
  }

  void prune(const std::vector<StaleGolden>& stale) {
    for (const auto& golden : stale) {
      remove_file(lab_.root / golden.file);
      console_.print(printable(fmt::format("pruned {}: {}\n", golden.file, golden.reason)));
      ++removed_;
    }
  }

  std::string totals(double seconds) const {
    std::string totals = count_of(written_, "golden") + " written";
    if (removed_ > 0) totals += fmt::format(", {} removed", removed_);
    if (refused_ > 0)
      totals += ", " + console_.style().paint("1;31", count_of(refused_, "probe") + " refused");
    return fmt::format("{} in {:.1f}s\n", totals, seconds);
  }

 private:
  std::string render_changes(const GoldenChanges& changes) {
    constexpr std::array verbs = {"created", "updated", "removed"};
    std::string out;
    for (const auto& change : changes.files) {
      ++(change.kind == GoldenChange::Kind::removed ? removed_ : written_);
      out += fmt::format("{} {}\n", verbs[static_cast<std::size_t>(change.kind)], change.file);
      if (!options_.review) out += render_diff(change.diff, change.file, console_.style());
    }
    if (changes.unverified.empty()) return out;
    return out + fmt::format("{} {} did not run, and now expect this text too\n",
                             console_.style().yellow("unverified:"), join(changes.unverified));
  }

  const Lab& lab_;
  const Options& options_;
  Console& console_;
  ResultsView view_;
  Review review_;
  std::size_t written_ = 0;
  std::size_t removed_ = 0;
  std::size_t refused_ = 0;
};

}  // namespace

int bless_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options, {});
  const RunOptions run = run_options(options, console);
  prepare_runtimes(jobs, run.progress);

  Blesser blesser(lab, jobs, options, console);
  std::vector<Result> results;
  for (auto& blessing : prove_blessings(jobs, run)) {
    if (blessing.refusal) {
      blesser.refuse(blessing);
    } else {
      blesser.store(blessing);
    }
    std::ranges::move(blessing.results, std::back_inserter(results));
  }
  History::remember(results);

  auto stale = stale_goldens(lab);
  if (options.prune) {
    // With selectors, only the selected probes' own: a golden whose probe is gone belongs to no selection.
    const auto outside = std::ranges::stable_partition(stale, [&](const StaleGolden& golden) {
      return options.operands.empty() ||
             std::ranges::any_of(jobs, [&](const Job& job) { return job.probe->id == golden.id; });
    });
    blesser.prune({stale.begin(), outside.begin()});
    stale.erase(stale.begin(), outside.begin());
  }
  console.print("\n" + render_stale(stale, console.style()) + render_unchecked(jobs, console.style()) +
                blesser.totals(stopwatch.seconds()));
  return exit_status(results, options, console);
}

}  // namespace labrun

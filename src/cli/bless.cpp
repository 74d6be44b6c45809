#include "engine/bless.hpp"

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "cli/review.hpp"
#include "engine/settle.hpp"
#include "report/bless_view.hpp"

namespace labrun {
namespace {

// Prints each probe as it is stored, and keeps what the exit status depends on.
class Storing {
 public:
  Storing(BlessView& view, const Options& options, Console& console)
      : view_(view), options_(options), console_(console), review_(console) {}

  // A question must not keep attempts waiting, so a review begins when they are over.
  template <typename Next, typename Store>
  void take_all(Next next, Store store) {
    std::vector<Blessing> to_review;
    while (auto blessing = next()) {
      options_.review ? void(to_review.push_back(std::move(*blessing))) : finish(*blessing, store);
    }
    std::ranges::sort(to_review, {}, [](const Blessing& one) { return one.probe->id; });
    for (auto& blessing : to_review) {
      review_.sift(blessing);
      finish(blessing, store);
    }
  }

  Review& review() { return review_; }

  std::vector<Result> results;
  std::set<Refusal::Cause> causes;

 private:
  // Written before anything is printed, so that nothing is called blessed that is not.
  template <typename Store>
  void finish(Blessing& blessing, Store store) {
    store(blessing);
    console_.print(view_.render(blessing));
    if (blessing.refusal) causes.insert(blessing.refusal->cause);
    for (const auto& result : blessing.results) results.push_back({result.job, result.status});
  }

  BlessView& view_;
  const Options& options_;
  Console& console_;
  Review review_;
};

}  // namespace

int bless_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  if (options.upgrade && options.settle) fail("--upgrade and --settle are separate steps; use one at a time");
  const Lab lab = open_lab(options);
  auto jobs = plan_selection(lab, options);
  const RunOptions run = run_options(options, console);
  ready_jobs(jobs, Leniency::none, run.progress);

  const BlessOptions how{options.upgrade, !options.runtimes.empty(), options.review};
  BlessView view(lab, jobs, console.style(), !options.review);
  Storing storing(view, options, console);
  GoldenStore store(lab, jobs, how);
  Settler settler(lab, store, options.runtimes, run, how);
  std::optional<Proofs> proofs(std::in_place, jobs, run, how);
  const auto next_proved = [&] {
    auto blessing = proofs->next();
    while (blessing && options.settle && settler.take(*blessing)) blessing = proofs->next();
    if (!blessing) proofs.reset();
    return blessing;
  };
  storing.take_all(next_proved, [&](Blessing& blessing) { store.store(blessing); });
  storing.take_all([&] { return settler.next(); }, [&](Blessing& blessing) { settler.store(blessing); });

  std::string pruned;
  auto stale = stale_goldens(lab);
  // A stale golden may be that of a refused probe under its old name.
  if (options.prune && !storing.causes.empty() && !stale.empty())
    pruned = "nothing was pruned, since a probe was refused\n";
  for (const auto& golden : options.prune&& pruned.empty() ? prunable(stale, jobs, options.operands.empty())
                                                           : std::vector<StaleGolden>()) {
    if (options.review && !storing.review().accepts_pruning(golden)) continue;
    store.prune(golden);
    console.print(view.render_pruned(golden));
    std::erase_if(stale, [&](const StaleGolden& one) { return one.file == golden.file; });
  }
  console.print("\n" + render_stale(stale, console.style()) + pruned +
                render_unchecked(storing.results, console.style()) +
                view.totals(stopwatch.seconds(), options.settle));
  const int status = exit_status(storing.results, usual_coverage(options), console);
  return storing.causes.contains(Refusal::Cause::cannot_write) ? exit_misuse : status;
}

}  // namespace labrun

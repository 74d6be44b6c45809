#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "engine/history.hpp"
#include "engine/loop.hpp"
#include "engine/proposal.hpp"
#include "golden/changes.hpp"

namespace labrun {

// Why none of a probe's goldens may change.
struct Refusal {
  enum class Cause {
    fails_everywhere,
    fails_somewhere,
    timeout,
    unstable,
    will_not_last,
    machine_too_busy,
    cannot_write
  };

  Cause cause;
  std::size_t result;  // the one whose message tells of it
};

// What bless found out about one probe.
struct Blessing {
  const Probe* probe = nullptr;
  std::vector<Result> results;
  std::optional<Refusal> refusal;
  std::map<const Job*, std::shared_ptr<const ParkedText>> texts;  // the new ones, which may be stored

  std::set<const Job*> declined;   // in a review
  std::vector<Proposal> settings;  // that --settle has proved with the texts
  std::string tried;               // what --settle has to say of a refusal

  // Once it has been stored.
  std::set<const Job*> stored;
  GoldenChanges changes;
};

struct BlessOptions {
  bool upgrades = false;        // store only where the golden is right by the masks of 1.0.0
  bool names_runtimes = false;  // then no other runtime's expectation may change
  bool is_reviewed = false;
  int runs = 5;
};

// Checks the jobs, and proves each new text by further attempts. It writes nothing.
class Proofs {
 public:
  Proofs(const std::vector<Job>& jobs, const RunOptions& run, const BlessOptions& options);

  // Each probe as soon as all of its jobs are decided. Nothing once all have been.
  std::optional<Blessing> next();

 private:
  struct Open {
    Blessing blessing;
    std::size_t jobs = 0;
    std::map<std::size_t, std::shared_ptr<const ParkedText>> by_digest;
  };

  void take(Result result, Open& open) const;

  BlessOptions options_;
  std::map<const Probe*, Open> open_;
  Loop loop_;
};

// Stores what has been proved.
class GoldenStore {
 public:
  GoldenStore(const Lab& lab, const std::vector<Job>& jobs, const BlessOptions& options);

  // A result whose text is stored becomes a pass. If the gate objects, the probe is refused instead. `first`
  // plans edits that go with the goldens, all or none.
  void store(Blessing& blessing, const std::function<std::vector<Edit>()>& first = {});

  void prune(const StaleGolden& stale);

 private:
  const Lab& lab_;
  BlessOptions options_;
  Gate gate_;
  History history_;
};

// Those that `--prune` may delete. A golden whose probe is gone belongs to no selection.
std::vector<StaleGolden> prunable(std::vector<StaleGolden> stale, const std::vector<Job>& jobs,
                                  bool whole_lab);

}  // namespace labrun

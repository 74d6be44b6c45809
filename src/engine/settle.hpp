#pragma once

#include <deque>
#include <map>
#include <memory>

#include "engine/bless.hpp"
#include "lab/neighbours.hpp"

namespace labrun {

// `bless --settle`. In rounds, it proposes settings for the probes that were refused, and tries them on the
// lab as it would be with those settings. lab.json gets a probe's settings only together with its goldens.
class Settler {
 public:
  // `store` is that of the lab as it is.
  Settler(const Lab& lab, GoldenStore& store, std::vector<std::string> runtimes, RunOptions run,
          BlessOptions options);

  // Returns whether it has taken the blessing, to hand it back from `next`. It takes those that are refused,
  // and new probes that may have gone on without a file that they need.
  bool take(Blessing& blessing);

  // Each probe once: proved, with the settings that it needs, or refused for good. Nothing once all have
  // been. Its jobs last as long as the Settler.
  std::optional<Blessing> next();

  // Writes the settings and the goldens of a blessing that `next` gave.
  void store(Blessing& blessing);

 private:
  struct Candidate {
    Blessing first;  // with the user's own settings
    std::vector<Proposal> settings;
    std::vector<Proposal> unproved;  // rules for the text, which are proposed again whenever they fail
    std::map<std::string, std::vector<std::string>> outputs;  // by runtime, with none of those rules
    int studies = 0;
    bool tried_folder = false;
    bool tried_whole_lines = false;
  };

  struct Round {
    Lab lab;
    std::vector<Job> jobs;
    std::unique_ptr<GoldenStore> store;
  };

  bool propose(Candidate& candidate, const Blessing& refused) const;
  bool propose_for_text(Candidate& candidate, const Blessing& refused) const;
  std::optional<Blessing> conclude(Candidate& candidate, Blessing proof) const;
  void begin_round();

  fs::path root_;
  GoldenStore& store_;
  Neighbours neighbours_;
  std::vector<std::string> runtimes_;
  RunOptions run_;
  BlessOptions options_;
  std::map<std::string, Candidate> candidates_;  // by id
  std::deque<Blessing> decided_;
  std::deque<Round> rounds_;
  std::optional<Proofs> proofs_;
};

}  // namespace labrun

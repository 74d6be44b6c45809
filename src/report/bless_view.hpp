#pragma once

#include <map>
#include <string>

#include "engine/bless.hpp"
#include "report/results_view.hpp"

namespace labrun {

// What became of each probe in a bless, and the tally at its end.
class BlessView {
 public:
  BlessView(const Lab& lab, const std::vector<Job>& jobs, const Style& style, bool shows_diffs)
      : root_(lab.root), style_(style), shows_diffs_(shows_diffs), results_(jobs, style) {}

  std::string render(const Blessing& blessing);
  std::string render_pruned(const StaleGolden& stale);
  std::string totals(double seconds, bool has_settled) const;

 private:
  std::string render_refusal(const Blessing& blessing);
  std::string render_changes(const GoldenChanges& changes);

  fs::path root_;
  Style style_;
  bool shows_diffs_;
  ResultsView results_;
  std::size_t written_ = 0;
  std::size_t removed_ = 0;
  std::size_t settled_ = 0;
  std::map<Refusal::Cause, std::vector<std::string>> refused_;  // each with what to say of it in the tally
};

}  // namespace labrun

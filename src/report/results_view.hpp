// Results as a person reads them in a terminal or a log.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/result.hpp"
#include "golden/inventory.hpp"
#include "report/style.hpp"

namespace labrun {

// "3.12.3" where the version says it all, else "trio 0.33.0 (Python 3.13.7)" or "node".
std::string runtime_label(const Job& job);

// The likely cause of a mismatch, and then its notes.
std::vector<std::string> notes_of(const Result& result);

// Why a result is no pass, with its diff or the end of its output, and its notes. Not indented.
std::string result_details(const Result& result, const Style& style = {});

// A missing runtime is told of once, at the end. A repeat is never silent, even under `quiet`.
inline bool is_worth_a_line(const Result& result, bool quiet = false) {
  return quiet ? is_failure(result.status) || !result.notes.empty() : result.status != Status::missing;
}

// Renders the results of one command, in order, with their columns aligned.
class ResultsView {
 public:
  ResultsView(const std::vector<Job>& jobs, const Style& style, bool explain = false);

  // `word` replaces the status.
  std::string line(const Result& result, std::string_view word = "") const;

  // The line and the details. Details that an earlier result had too are only referred to.
  std::string render(const Result& result, std::string_view word = "");

 private:
  struct Shown {
    std::string job;
    std::string golden;
  };

  Style style_;
  bool explain_;
  std::size_t id_width_ = 0;
  std::map<std::size_t, Shown> shown_;  // by the digest of the details
};

// "54 passed, 1 failed in 1.9s"
std::string render_totals(const std::vector<Result>& results, double seconds, const Style& style = {});

// A line for each runtime that was missing or had a stand-in.
std::string render_unchecked(const std::vector<Result>& results, const Style& style = {});

std::string render_stale(const std::vector<StaleGolden>& stale, const Style& style = {});

// The commands that rerun and accept the failures. `flags` is what they need to find the lab.
std::string render_next_steps(const std::vector<Result>& results, std::string_view flags,
                              const Style& style = {});

// Normalised output, with its headings and placeholders picked out.
std::string render_output(std::string_view text, const Style& style);

}  // namespace labrun

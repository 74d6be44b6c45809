#include "engine/check.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/fast_clock.hpp"
#include "engine/history.hpp"
#include "golden/goldens.hpp"
#include "normal/durations.hpp"

namespace labrun {
namespace {

bool has_golden(const Job& job) {
  std::error_code ignored;
  return fs::exists(golden_path(*job.lab, *job.probe), ignored) ||
         fs::exists(golden_path(*job.lab, *job.probe, job.runtime), ignored);
}

// Longest first, so that no long run is left to finish by itself. Jobs never seen may be long.
std::vector<std::size_t> starting_order(const std::vector<Job>& jobs, const RunOptions& run) {
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  if (jobs.size() < 2 || run.most_jobs == 1) return order;
  const History history(*jobs.front().lab);
  std::vector<long> length(jobs.size());
  // In steps of 20 ms, so that short jobs keep the order in which their results are printed.
  std::ranges::transform(jobs, length.begin(), [&](const Job& job) {
    return static_cast<long>(history.seconds(job).value_or(1e6) * 50);
  });
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return length[i]; });
  return order;
}

std::string explain_mismatch(const Job& job, const std::string& golden) {
  if (job.installation->state == Installation::State::stand_in) {
    return job.installation->problem + ", which is the likely cause";
  }
  if (printable(golden) != golden) {
    return "the golden holds control characters or is not UTF-8, so no output can match it; bless it again";
  }
  return "";
}

// Python and Node read past these. A shell takes them for part of its commands, with puzzling results.
bool is_shell_script_saved_by_windows(const Job& job) {
  if (!job.probe->file.ends_with(".sh")) return false;
  const std::string script = read_file_or_empty(job.lab->path_of(*job.probe));
  return script.starts_with("\xef\xbb\xbf") || contains(script, "\r\n");
}

class Checker {
 public:
  Checker(const std::vector<Job>& jobs, const RunOptions& run, const CheckOptions& options)
      : run_(run), options_(options), pool_(run.most_jobs), trials_(jobs.size()) {
    for (std::size_t i = 0; i < jobs.size(); ++i) trials_[i].result.job = &jobs[i];
    for (const std::size_t i : starting_order(jobs, run)) begin(trials_[i]);
  }

  std::vector<Result> run() {
    if (!stopped_) pool_.run();
    std::vector<Result> results;
    results.reserve(trials_.size());
    for (std::size_t i = 0; i < trials_.size(); ++i) {
      if (!trials_[i].done) continue;
      if (i >= reported_ && options_.on_result) options_.on_result(trials_[i].result);
      results.push_back(std::move(trials_[i].result));
    }
    return results;
  }

 private:
  // A job on its way to a result.
  struct Trial {
    Result result;
    int repeats = 0;
    int passes_needed = 1;
    bool done = false;
  };

  void begin(Trial& trial) {
    const Job& job = *trial.result.job;
    if (job.foregone) {
      trial.result = foregone_result(job);
      conclude(trial);
      return;
    }
    ClockKind clock = run_.clock_for(job);
    if (clock == ClockKind::fast) {
      trial.result.fallback =
          has_golden(job) ? fast_clock_obstacle(job).value_or("") : "there is no golden to confirm";
      if (!trial.result.fallback.empty()) clock = ClockKind::real;
    }
    submit(trial, clock, Turn::last);
  }

  void submit(Trial& trial, ClockKind clock, Turn turn) {
    AttemptOptions how = options_.attempt;
    how.clock = clock;
    submit_attempt(pool_, *trial.result.job, how, turn, [this, &trial, clock](Attempt attempt) {
      trial.result.seconds += attempt.outcome.seconds;
      const Job& job = *trial.result.job;
      Expectation expected;
      try {
        expected = read_expectation(*job.lab, *job.probe, *job.runtime);
      } catch (const Error& error) {
        trial.result.status = Status::error;
        trial.result.message = printable(error.what());
        conclude(trial);
        return;
      }
      trial.result.golden = expected.file;
      if (clock == ClockKind::fast) {
        judge_fast(trial, std::move(attempt), expected.text.value_or(""));
      } else {
        judge_real(trial, std::move(attempt), expected.text);
      }
    });
  }

  // The fast clock can only confirm. In every other case its text goes no further than this.
  void judge_fast(Trial& trial, Attempt attempt, const std::string& golden) {
    Result& result = trial.result;
    if (attempt.discarded) {
      result.fallback = *attempt.discarded;
    } else if (attempt.failure) {
      result.fallback = "the attempt " + attempt.failure->message;
      trial.passes_needed = 2;
    } else if (const auto difference = classify_difference(golden, attempt.form.text);
               difference == Difference::none) {
      result.clock = ClockKind::fast;
      accept(trial, std::move(attempt));
      return;
    } else {
      const bool in_text = difference == Difference::text;
      result.fallback = in_text ? "the attempt differed from the golden" : "the attempt's durations differed";
      trial.passes_needed = in_text ? 2 : 1;
    }
    submit(trial, ClockKind::real, Turn::next);
  }

  void judge_real(Trial& trial, Attempt attempt, const std::optional<std::string>& golden) {
    Result& result = trial.result;
    ++result.runs;
    if (attempt.failure) {
      take_failure(result, attempt);
    } else if (!golden) {
      result.status = Status::no_golden;
      result.message = "there is no golden " + result.golden;
    } else if (const auto difference = classify_difference(*golden, attempt.form.text);
               difference == Difference::late && trial.repeats < most_repeats) {
      ++trial.repeats;
      submit(trial, ClockKind::real, Turn::alone);
      return;
    } else if (difference != Difference::none) {
      result.status = Status::fail;
      result.message = "the output differs from " + result.golden;
      result.diff = diff_texts(*golden, attempt.form.text);
      if (auto cause = explain_mismatch(*result.job, *golden); !cause.empty())
        result.notes.push_back(std::move(cause));
    } else if (--trial.passes_needed > 0) {
      // The attempt may have been the one run that showed a flaky fault.
      result.notes.push_back(
          fmt::format("run twice in real time, because on the fast clock {}", result.fallback));
      submit(trial, ClockKind::real, Turn::next);
      return;
    }
    accept(trial, std::move(attempt));
  }

  // Makes this attempt the one that the result tells of.
  void accept(Trial& trial, Attempt attempt) {
    using Keep = CheckOptions::Keep;
    Result& result = trial.result;
    if (trial.repeats > 0) {
      result.notes.push_back(
          fmt::format("durations read late, so it was repeated alone {}", count_of(trial.repeats, "time")));
    }
    if (attempt.repeated_after_suspension)
      result.notes.emplace_back("repeated, because labrun was suspended");
    if (attempt.outcome.left_processes) result.notes.emplace_back("left a process running, which was killed");
    if (is_failure(result.status) && is_shell_script_saved_by_windows(*result.job)) {
      result.notes.emplace_back("the script is saved with CRLF or a BOM, which a shell reads as text");
    }
    if (options_.keep == Keep::all_text ||
        (options_.keep == Keep::mismatched_text && is_mismatch(result.status))) {
      result.form = std::move(attempt.form);
      result.raw = std::move(attempt.raw);
    } else {
      result.form.changes = std::move(attempt.form.changes);
    }
    conclude(trial);
  }

  void conclude(Trial& trial) {
    trial.done = true;
    for (; reported_ < trials_.size() && trials_[reported_].done; ++reported_) {
      if (options_.on_result) options_.on_result(trials_[reported_].result);
    }
    if (options_.fail_fast && is_failure(trial.result.status)) {
      stopped_ = true;
      pool_.cancel();
    }
    ++concluded_;
    if (reported_ == trials_.size()) return;
    run_.progress(
        fmt::format("[{}/{}] {}", concluded_, trials_.size(), trials_[reported_].result.job->probe->id));
  }

  const RunOptions& run_;
  const CheckOptions& options_;
  Pool pool_;
  std::vector<Trial> trials_;
  std::size_t reported_ = 0;
  std::size_t concluded_ = 0;
  bool stopped_ = false;
};

}  // namespace

std::vector<Result> check_jobs(const std::vector<Job>& jobs, const RunOptions& run,
                               const CheckOptions& options) {
  if (!jobs.empty()) run.progress(fmt::format("[0/{}] {}", jobs.size(), jobs.front().probe->id));
  return Checker(jobs, run, options).run();
}

}  // namespace labrun

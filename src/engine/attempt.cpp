#include "engine/attempt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/fast_clock.hpp"
#include "engine/invocation.hpp"
#include "normal/durations.hpp"

namespace labrun {
namespace {

using End = Outcome::End;

std::string remedy_for(const Outcome& outcome, const Command& command) {
  if (outcome.end == End::exited) return fmt::format("\"exit\": {}", outcome.code);
  if (outcome.end == End::timed_out) return fmt::format("\"timeout\": {:g}", command.timeout * 2);
  if (outcome.end != End::too_much_output) return "";
  return fmt::format("\"output_limit\": {}", command.output_limit / mebibyte * 2);
}

class AttemptTask : public Task {
 public:
  AttemptTask(Pool& pool, const Job& job, const AttemptOptions& options, Turn turn,
              std::function<void(Attempt)> done)
      : pool_(pool), job_(job), options_(options), turn_(turn), done_(std::move(done)) {}

  Command start(const fs::path& scratch) override {
    fill_scratch(job_, scratch);
    normaliser_ =
        std::make_unique<Normaliser>(settings().rules, masked_paths(job_, scratch), options_.explain);
    Command command = command_for(job_, scratch, options_.variation);
    if (options_.clock == ClockKind::fast) fast_clock_.emplace(command);
    return command;
  }

  // The limit holds for the normal form too, which can be the larger.
  bool receive(std::string_view output) override {
    if (options_.keep_raw) raw_ += output;
    normaliser_->feed(output);
    return normaliser_->size() <= settings().output_limit;
  }

  void finish(const Outcome& outcome, const Command& command) override {
    Attempt attempt;
    attempt.outcome = outcome;
    attempt.raw = std::move(raw_);
    if (outcome.end != End::too_much_output) {
      attempt.form = normaliser_->finish(outcome.end == End::exited ? outcome.code : 0);
    }
    normaliser_.reset();
    if (outcome.was_suspended && has_durations(attempt.form.text)) {
      submit_attempt(pool_, job_, options_, turn_, [done = std::move(done_)](Attempt again) {
        again.repeated_after_suspension = true;
        done(std::move(again));
      });
      return;
    }
    if (fast_clock_) attempt.discarded = fast_clock_->reason_to_discard(outcome);
    if (outcome.end != End::exited || !(options_.any_exit || has(settings().exit, outcome.code))) {
      std::string message = printable(describe(outcome, command));
      if (outcome.end == End::exited) message += fmt::format(", not {}", fmt::join(settings().exit, " or "));
      attempt.failure = {outcome.end == End::timed_out ? Status::timeout : Status::error, std::move(message)};
      attempt.remedy = remedy_for(outcome, command);
    }
    done_(std::move(attempt));
  }

 private:
  const Settings& settings() const { return *job_.probe->settings; }

  Pool& pool_;
  const Job& job_;
  AttemptOptions options_;
  Turn turn_;
  std::function<void(Attempt)> done_;
  std::unique_ptr<Normaliser> normaliser_;
  std::optional<FastClock> fast_clock_;
  std::string raw_;
};

}  // namespace

void submit_attempt(Pool& pool, const Job& job, const AttemptOptions& options, Turn turn,
                    std::function<void(Attempt)> done) {
  if (job.probe->settings->serial) turn = Turn::alone;
  pool.submit(std::make_unique<AttemptTask>(pool, job, options, turn, std::move(done)), turn);
}

}  // namespace labrun

#include "engine/attempt.hpp"

#include "base/error.hpp"
#include "base/signals.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using End = Outcome::End;

// Raw output up to this size is always kept, since it explains a failure.
constexpr std::size_t short_output = mebibyte / 4;

std::string remedy_for(const Outcome& outcome, const Settings& settings, std::optional<int> exit) {
  if (exit) {
    // Another runtime may need what is allowed now.
    std::vector<int> allowed = settings.exit == std::vector{0} ? std::vector<int>() : settings.exit;
    allowed.push_back(*exit);
    return "\"exit\": " + exit_setting(allowed);
  }
  if (outcome.end == End::timed_out) return fmt::format("\"timeout\": {:g}", settings.timeout * 2);
  if (outcome.end != End::too_much_output) return "";
  return fmt::format("\"output_limit\": {}", settings.output_limit / mebibyte * 2);
}

// A traceback quotes the line that went wrong, which may be the very one that prints the reason to skip.
std::optional<std::string_view> first_line_matching(std::string_view text, const Regex& pattern,
                                                    std::string_view script) {
  const auto source = split_lines(script);
  while (!text.empty()) {
    const auto line = take_until(text, '\n');
    const auto is_quoted = [&](std::string_view code) {
      return pattern.found_in(code) && contains(line, trim(code));
    };
    if (pattern.found_in(line) && std::ranges::none_of(source, is_quoted)) return line;
  }
  return std::nullopt;
}

}  // namespace

bool RunningAttempt::start(Launcher& launcher, Pool& pool, WarmParents& parents) {
  output_.context = launcher.context_for(job_, workspace_);
  output_.context.explain = options_.explain;
  output_.raw.emplace();
  normaliser_.emplace(job_.settings().rules, output_.context);
  if (job_.probe->snippet && !job_.probe->snippet->starts_after.empty()) preamble_.emplace();
  try {
    fill_workspace(job_, workspace_);
    command_ = launcher.command_for(job_, workspace_, terms_);
  } catch (const Error& error) {
    trouble_ = error.what();
    return false;
  }
  shortcuts_.emplace(job_, terms_, parents);
  pool.start(command_, *this, [this](const Command& command) { return shortcuts_->start(command); });
  return true;
}

void RunningAttempt::feed(std::string_view bytes) {
  if (output_.raw && (options_.keep_raw || output_.raw->size() + bytes.size() <= short_output)) {
    *output_.raw += bytes;
  } else {
    output_.raw.reset();
  }
  normaliser_->feed(bytes);
}

// The limit holds for the normal form too, which can be the larger.
bool RunningAttempt::receive(std::string_view output) {
  if (preamble_) {
    const std::string ending = job_.probe->snippet->starts_after + "\n";
    const std::size_t unsearched = preamble_->size() - std::min(preamble_->size(), ending.size());
    const std::size_t at = preamble_->append(output).find(ending, unsearched);
    if (at != std::string::npos) feed(std::exchange(preamble_, std::nullopt)->substr(at + ending.size()));
  } else {
    feed(output);
  }
  return normaliser_->size() <= job_.settings().output_limit;
}

void RunningAttempt::add_other_parts(const Outcome& outcome) {
  const Settings& settings = job_.settings();
  if (preamble_) feed(*preamble_);
  if (preamble_ && outcome.succeeded())
    trouble_ = "ended in the code that after= puts first, so this snippet never ran";
  if (settings.streams == Streams::separate) {
    normaliser_->add_mark("<stderr>");
    feed(outcome.errors);
  }
  try {
    for (const auto& name : captured_files(job_, workspace_)) {
      std::string mark = fmt::format("<file {}>", replace_all(name, "\n", "<0x0a>"));
      output_.context.secrets.mask(mark);
      normaliser_->add_mark(mark);
      feed(read_file(workspace_.work() + "/" + name, settings.output_limit));
      if (normaliser_->size() > settings.output_limit)
        fail("its files pass the limit of {} MiB", settings.output_limit / mebibyte);
    }
  } catch (const Error& error) {
    trouble_ = error.what();
  }
}

void RunningAttempt::classify(const Outcome& outcome, Attempt& attempt) {
  using enum Attempt::End;
  const Settings& settings = job_.settings();
  const auto conclude = [&](Attempt::End end, const std::string& reason) {
    attempt.end = end;
    attempt.reason = trim(
        normalise(reason + "\n", {mask_named("path")}, {output_.context.paths, output_.context.secrets}));
  };
  const auto rejects = [&](const Family& family) {
    return !family.rejection.empty() &&
           (contains(output_.form.text, family.rejection) || contains(outcome.errors, family.rejection));
  };
  const bool allowed =
      output_.exit && (has(settings.exit, *output_.exit) || (options_.any_exit && *output_.exit >= 0));
  const auto skip_line = [&] {
    const std::string script = output_.exit == 0 ? "" : read_file_or_empty(job_.script);
    const auto line = first_line_matching(output_.form.text, *settings.skip_when, script);
    return line ? line : first_line_matching(output_.errors, *settings.skip_when, script);
  };

  if (!trouble_.empty()) {
    conclude(broken, trouble_);
  } else if (const auto surrender = shortcuts_->finish(outcome)) {
    conclude(discarded, surrender->reason);
    attempt.gave_up = surrender->who;
  } else if (terms_.variation != 0 && !terms_.gently && std::ranges::any_of(all_families(), rejects)) {
    conclude(not_varied, "would not start");
  } else if (const auto line = output_.exit && settings.skip_when ? skip_line() : std::nullopt) {
    conclude(skipped, fmt::format("printed \"{}\", which skip_when matches",
                                  line->substr(0, character_start(*line, 200))));
  } else if (allowed) {
    attempt.end = well;
  } else if (settings.build_fails && outcome.succeeded()) {
    conclude(badly, "was built, although \"build_fails\" is set");
  } else {
    const bool says_status = outcome.end == End::exited || (output_.exit && settings.exit != std::vector{0});
    conclude(output_.exit ? badly : (outcome.end == End::timed_out ? timed_out : broken),
             describe(outcome, command_) + (says_status ? ", not " + exit_setting(settings.exit) : ""));
    output_.remedy = remedy_for(outcome, settings, output_.exit);
  }
}

std::pair<Attempt, Remains> RunningAttempt::finish(const Outcome& outcome) {
  const Settings& settings = job_.settings();
  if (outcome.end == End::exited) output_.exit = outcome.code;
  if (outcome.end == End::signalled) output_.exit = -outcome.code;
  if (output_.exit > 0) output_.last_mark = fmt::format("<exit {}>", outcome.code);
  if (outcome.end == End::signalled && has(settings.exit, -outcome.code)) {
    output_.last_mark = fmt::format("<signal {}>", signal_name(outcome.code));
  }
  if (trouble_.empty() && outcome.end != End::too_much_output) {
    add_other_parts(outcome);
    output_.form = normaliser_->finish(output_.last_mark);
  }
  normaliser_.reset();
  if (settings.streams == Streams::only_stdout && (!outcome.succeeded() || settings.skip_when)) {
    output_.errors = normalise(outcome.errors, settings.rules, output_.context);
  }
  output_.left_processes = outcome.left_processes;

  Attempt attempt{.terms = terms_,
                  .seconds = outcome.seconds,
                  .held_back = outcome.held_back,
                  .had_company = outcome.had_company,
                  .outnumbered = outcome.outnumbered,
                  .was_suspended = outcome.was_suspended,
                  .ended_unseen = outcome.ended_unseen};
  classify(outcome, attempt);
  return {std::move(attempt), std::move(output_)};
}

}  // namespace labrun

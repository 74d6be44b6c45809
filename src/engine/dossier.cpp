#include "engine/dossier.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "golden/goldens.hpp"

namespace labrun {
namespace {

using Aim = Question::Aim;
using End = Attempt::End;

// Other runtimes read past these. A shell takes them for part of its commands, with puzzling results.
bool is_shell_script_saved_by_windows(const Job& job) {
  if (!job.probe->file.ends_with(".sh")) return false;
  const std::string script = read_file_or_empty(job.script);
  return script.starts_with("\xef\xbb\xbf") || contains(script, "\r\n");
}

}  // namespace

Dossier::Dossier(const Job& job, const RunOptions& run, const Brief& brief) : job_(job), brief_(brief) {
  const Settings& settings = job.settings();
  const auto is_possible = [&](std::optional<std::string> obstacle) {
    if (obstacle && !has(obstacles_, *obstacle)) obstacles_.push_back(*obstacle);
    return !obstacle;
  };
  const bool uses_goldens = brief.aim != Aim::stress && !brief.ignores_goldens;
  question_ = {.aim = brief.aim,
               .runs = brief.runs,
               .fast_clock = uses_goldens && run.clock.value_or(settings.clock) == ClockKind::fast &&
                             is_possible(fast_clock_obstacle(job)),
               .warm_start = uses_goldens && run.starts_warm.value_or(settings.starts_warm) &&
                             is_possible(warm_start_obstacle(job)),
               .serial = settings.serial,
               .expects_failure = !settings.xfail.empty() && uses_goldens && brief.aim != Aim::observe};
  golden_is_known_ = !uses_goldens;
  // Until the first attempt has ended, it only matters whether a shortcut has anything to confirm.
  if ((question_.fast_clock || question_.warm_start) && has_expectation(*job.lab, *job.probe, *job.runtime))
    golden_.emplace();
}

void Dossier::compare_with_golden(Attempt& attempt, const Remains& output, const Workspace& workspace) {
  const std::string& text = output.form.text;
  // The golden is read again only where it may be equal, so that no attempt waits with one in memory.
  const bool is_in_proof = attempt.terms.variation != 0;
  if (golden_is_known_ && (!golden_ || is_in_proof)) {
    attempt.text = fingerprint_of(text);
    return;
  }
  const Expectation expected = read_expectation(*job_.lab, *job_.probe, *job_.runtime);
  golden_file_ = expected.file;
  attempt.matches = expected.text == text;
  if (!expected.text) golden_.reset();
  if (expected.text && !golden_) golden_.emplace();
  if (attempt.matches && attempts_.empty() && attempt.end == End::well) return;

  attempt.text = fingerprint_of(text);
  if (expected.text && !golden_is_known_) golden_ = fingerprint_of(*expected.text);
  golden_is_known_ = true;
  if (!expected.text || attempt.matches || attempt.end != End::well || attempt.terms.is_shortcut() ||
      !output.raw)
    return;
  Normaliser normaliser(job_.settings().rules, first_released_context(job_, workspace));
  normaliser.feed(*output.raw);
  attempt.matched_as_first_released = normaliser.finish(output.last_mark).text == *expected.text;
}

void Dossier::add(Attempt attempt, Remains output, const Workspace& workspace) {
  park();
  try {
    if (attempt.end != End::discarded) compare_with_golden(attempt, output, workspace);
  } catch (const Error& error) {
    attempt.end = attempt.terms.is_shortcut() ? End::discarded : End::broken;
    attempt.reason = printable(replace_all(error.what(), job_.lab->root.native() + "/", ""));
    output.form = {};
  }
  if (attempt.terms.variation != 0 && attempt.end == End::well) output.raw.reset();
  attempts_.push_back(std::move(attempt));
  outputs_.push_back(std::move(output));
  last_is_parked_ = false;
}

void Dossier::park() {
  if (std::exchange(last_is_parked_, true)) return;
  std::string text = std::exchange(outputs_.back().form.text, {});
  // A shortcut's text goes no further than this.
  if (!attempts_.back().terms.is_shortcut())
    texts_.try_emplace(attempts_.back().text.digest, std::move(text));
}

std::variant<std::vector<Terms>, Result> Dossier::decide() {
  Decision decision = judge(question_, golden_, attempts_);
  if (const auto* const verdict = std::get_if<Verdict>(&decision)) return result_of(*verdict);
  park();
  return std::get<std::vector<Terms>>(std::move(decision));
}

void Dossier::explain_mismatch(Result& result, const std::string& text) const {
  const std::string& xfail = job_.settings().xfail;
  if (result.status == Status::no_golden) {
    result.message = "there is no golden " + golden_file_;
    if (question_.expects_failure)
      result.message += ", and bless writes none under xfail: write the right output there";
    return;
  }
  if (question_.expects_failure) {
    result.message =
        fmt::format("the output matches {}, and xfail says that it will not: {}", golden_file_, xfail);
    return;
  }
  std::string golden = read_expectation(*job_.lab, *job_.probe, *job_.runtime).text.value_or("");
  result.context.secrets.mask(golden);  // an earlier release may have stored one
  result.message = "the output differs from " + golden_file_;
  result.diff = diff_texts(golden, text);
  if (result.needs_upgrade) {
    result.cause = "the golden is right by the masks of labrun 1.0.0; `labrun bless --upgrade` rewrites it";
  } else if (job_.found->state == Found::State::stand_in) {
    result.cause = job_.found->problem + ", which is the likely cause";
  } else if (!is_printable(golden)) {
    result.cause =
        "the golden holds control characters or is not UTF-8, so no output can match it; bless it again";
  }
}

void Dossier::explain_doubt(Result& result, const Verdict& verdict) const {
  if (verdict.doubt == Verdict::Doubt::machine_too_busy) {
    result.message =
        "it prints durations, and the machine held back every run of it; bless it on a quieter one";
    return;
  }
  constexpr std::size_t most_bytes = 32 * mebibyte;
  std::map<std::size_t, std::string> loaded;
  std::set<std::size_t> distinct;
  std::vector<std::string_view> texts;
  std::size_t bytes = 0;
  for (const std::size_t i : verdict.compared) {
    const std::size_t digest = attempts_[i].text.digest;
    const ParkedText& text = texts_.at(digest);
    // Of long texts, two are enough to show where they part.
    if (distinct.insert(digest).second) {
      bytes += text.size();
      if (bytes <= most_bytes || loaded.size() < 2) loaded[digest] = text.load();
    }
    if (loaded.contains(digest)) texts.emplace_back(loaded[digest]);
  }
  result.variation = study_variation(texts);
  result.message = fmt::format("{} runs gave {} different outputs", verdict.compared.size(), distinct.size());
  if (bytes <= mebibyte) result.outputs.assign(texts.begin(), texts.end());
}

Result Dossier::result_of(const Verdict& verdict) {
  const Attempt& attempt = attempts_[verdict.attempt];
  if (verdict.attempt + 1 != attempts_.size() || verdict.doubt != Verdict::Doubt::none) park();
  Remains& output = outputs_[verdict.attempt];
  const bool in_doubt = verdict.doubt != Verdict::Doubt::none && brief_.aim != Aim::observe;
  if (last_is_parked_ && !in_doubt) output.form.text = texts_.at(attempt.text.digest).load();

  if (!verdict.fallback.empty()) obstacles_.push_back(verdict.fallback);
  Result result{.job = &job_,
                .status = verdict.status,
                .clock = attempt.terms.fast_clock ? ClockKind::fast : ClockKind::real,
                .started_warm = attempt.terms.warm_start,
                .message = verdict.status == Status::xfail ? job_.settings().xfail : attempt.reason,
                .notes = verdict.notes,
                .fallback = join(obstacles_, "; "),
                .golden = golden_file_,
                .exit = output.exit,
                .needs_upgrade = attempt.matched_as_first_released,
                .context = std::move(output.context),
                .doubt = verdict.doubt};
  for (const auto& one : attempts_) {
    result.seconds += one.seconds;
    result.runs += one.terms.is_shortcut() ? 0 : 1;
  }
  if (in_doubt) {
    explain_doubt(result, verdict);
  } else if (is_mismatch(result.status)) {
    explain_mismatch(result, output.form.text);
  } else if (is_failure(result.status)) {
    const auto failures =
        std::ranges::count_if(verdict.compared, [&](std::size_t i) { return attempts_[i].end != End::well; });
    if (failures > 0)
      result.message = fmt::format("{} of {} runs went wrong; the first {}", failures,
                                   verdict.compared.size(), attempt.reason);
    if (failures == 0 || std::cmp_equal(failures, verdict.compared.size())) result.remedy = output.remedy;
    if (failures > 0 && result.remedy.empty()) result.doubt = Verdict::Doubt::unstable;
    result.tail = last_lines(output.errors + output.form.text);
  }
  if (output.left_processes) result.notes.emplace_back("left a process running, which was killed");
  if (is_failure(result.status) && is_shell_script_saved_by_windows(job_)) {
    result.notes.emplace_back("the script is saved with CRLF or a BOM, which a shell reads as text");
  }

  const bool keeps_text = brief_.keep == Brief::Keep::all_text ||
                          (brief_.keep == Brief::Keep::mismatched_text && is_mismatch(result.status));
  if (brief_.attempt.keep_raw || (is_failure(result.status) && job_.probe->snippet))
    result.raw = std::move(output.raw).value_or("");
  result.form = std::move(output.form);
  if (keeps_text) return result;
  std::exchange(result.form.text, {});  // frees it, as `clear` would not
  result.context = {};
  return result;
}

}  // namespace labrun

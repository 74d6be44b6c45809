#include "report/results_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/rows.hpp"
#include "report/diff_view.hpp"
#include "report/snippet_view.hpp"

namespace labrun {
namespace {

std::string upper(std::string_view word) {
  std::string capitals(word);
  for (char& c : capitals) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return capitals;
}

std::string explanation(const Result& result, const Style& style) {
  std::string out;
  if (result.clock == ClockKind::fast) out += "confirmed on the fast clock\n";
  if (result.started_warm) out += "confirmed by a warm start\n";
  if (!result.fallback.empty()) {
    const char* const how = result.clock == ClockKind::fast
                                ? "from a plain start"
                                : (result.started_warm ? "in real time" : "by a plain run");
    out += fmt::format("decided {}: {}\n", how, result.fallback);
  }
  for (const auto& change : result.form.changes) {
    out += fmt::format("line {}, {}:\n    {}\n  → {}\n", change.line, style.bold(change.rule),
                       style.dim(change.before), change.after);
  }
  if (result.form.more_changes > 0)
    out += fmt::format("and {}\n", count_of(result.form.more_changes, "more change"));
  return out;
}

// An id that labrun would not take for a flag.
std::string as_selector(const Job& job) {
  const Probe& probe = *job.probe;
  return shell_quote(probe.id.starts_with('-') ? "./" + job.lab->relative(job.lab->path_of(probe))
                                               : probe.id);
}

}  // namespace

std::string runtime_label(const Job& job) {
  return label_of(*job.runtime, *job.found);
}

std::vector<std::string> notes_of(const Result& result) {
  std::vector<std::string> notes = result.notes;
  if (!result.cause.empty()) notes.insert(notes.begin(), result.cause);
  return notes;
}

std::string result_details(const Result& result, const Style& style) {
  std::string out =
      result.diff.empty() ? indent(result.message, "") : render_diff(result.diff, result.golden, style);
  for (const auto line : split_lines(result.tail)) out += fmt::format("{} {}\n", style.dim("│"), line);
  if (!result.remedy.empty()) {
    out += style.dim(fmt::format("if that is meant, give the probe {} in lab.json", result.remedy)) + "\n";
  }
  out += snippet_details(result);
  for (const auto& note : notes_of(result)) out += style.yellow("note: ") + note + "\n";
  return out;
}

ResultsView::ResultsView(const std::vector<Job>& jobs, const Style& style, bool explain)
    : style_(style), explain_(explain) {
  constexpr std::size_t widest = 48;
  for (const auto& job : jobs)
    id_width_ = std::max(id_width_, std::min(widest, display_width(job.probe->id)));
}

std::string ResultsView::line(const Result& result, std::string_view word) const {
  const bool ran = result.seconds > 0;
  const char* const colour =
      is_failure(result.status) ? "1;31" : (result.status == Status::pass ? "1;32" : "1;33");
  return fmt::format(
      "{} {}  {}  {}\n",
      style_.paint(colour, fmt::format("{:>8}", upper(word.empty() ? name_of(result.status) : word))),
      style_.dim(fmt::format("{:>6}", ran ? fmt::format("{:.2f}s", result.seconds) : "")),
      pad(result.job->probe->id, id_width_), runtime_label(*result.job));
}

std::string ResultsView::render(const Result& result, std::string_view word) {
  std::string details = result_details(result, style_);
  if (explain_) details += explanation(result, style_);
  if (result.status != Status::pass && std::ranges::count(details, '\n') > 1) {
    // Runtimes that expect one text have a golden each, and their diffs are one.
    const std::string gist =
        result.diff.empty() ? details : replace_all(details, result.golden, result.job->probe->id);
    const auto [first, is_new] =
        shown_.try_emplace(std::hash<std::string>()(gist),
                           Shown{result.job->probe->id + " on " + runtime_label(*result.job), result.golden});
    if (const auto& [job, golden] = first->second; !is_new) {
      const bool has_own_golden = !result.diff.empty() && golden != result.golden;
      details = style_.dim(fmt::format("the same as for {}{}", job,
                                       has_own_golden ? ", against " + result.golden : "")) +
                "\n";
    }
  }
  return line(result, word) + indent(details, "    ");
}

std::string render_totals(const std::vector<Result>& results, double seconds, const Style& style) {
  using enum Status;
  constexpr auto words = std::to_array<std::pair<Status, std::string_view>>({{pass, "passed"},
                                                                             {fail, "failed"},
                                                                             {no_golden, "new"},
                                                                             {error, "in error"},
                                                                             {timeout, "timed out"},
                                                                             {xfail, "failed as expected"},
                                                                             {skip, "skipped"},
                                                                             {missing, "missing"}});
  std::vector<std::string> parts;
  for (const auto& [status, word] : words) {
    const auto count = std::ranges::count(results, status, &Result::status);
    if (count == 0 && status != Status::pass) continue;
    const char* const colour =
        is_failure(status) ? "1;31" : (status == Status::pass && count > 0 ? "1;32" : "33");
    parts.push_back(style.paint(colour, fmt::format("{} {}", count, word)));
  }
  return fmt::format("{} in {:.{}f}s\n", join(parts), seconds, seconds < 1 ? 2 : 1);
}

std::string render_unchecked(const std::vector<Result>& results, const Style& style) {
  std::string out;
  std::set<const Runtime*> told;
  bool installable = false;
  for (const auto& result : results) {
    const Job& job = *result.job;
    if (job.found->state == Found::State::found || !job.settings().skip.empty() ||
        !told.insert(job.runtime).second)
      continue;
    const bool missing = job.foregone && job.foregone->status == Status::missing;
    out += fmt::format("{} {}: {}{}\n", style.yellow(missing ? "not checked:" : "stand-in:   "),
                       job.runtime->name, job.found->problem,
                       missing && job.found->facts ? ", and a stand-in does not count here" : "");
    installable = installable || job.runtime->is_installable();
  }
  if (installable) out += style.dim("`labrun runtimes install` fetches the pinned runtimes") + "\n";
  return out;
}

std::string render_stale(const std::vector<StaleGolden>& stale, const Style& style) {
  std::string out;
  for (const auto& golden : stale)
    out +=
        fmt::format("{} {}: {}\n", style.yellow("stale:"), printable(golden.file), printable(golden.reason));
  if (!std::ranges::all_of(stale, &StaleGolden::is_among_other_files))
    out += style.dim("`labrun bless --prune` deletes stale goldens") + "\n";
  return out;
}

std::string render_next_steps(const std::vector<Result>& results, std::string_view flags,
                              const Style& style) {
  constexpr std::size_t most_named = 6;
  std::vector<const Job*> failed;
  std::vector<std::string> acceptable;
  bool upgrades = true;
  for (const auto& result : results) {
    if (is_failure(result.status)) failed.push_back(result.job);
    if (!is_mismatch(result.status) || !result.job->settings().xfail.empty()) continue;
    upgrades &= result.needs_upgrade;
    if (result.job->found->state != Found::State::found) continue;
    if (std::string id = as_selector(*result.job); acceptable.empty() || acceptable.back() != id) {
      acceptable.push_back(std::move(id));
    }
  }
  if (failed.empty()) return "";
  std::string rerun = "check --failed";
  if (const Job& first = *failed.front(); first.probe == failed.back()->probe) {
    const bool like_a_command =
        first.probe->id.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    rerun = (like_a_command ? "run " : "") + as_selector(first);
    const bool one_of_many = failed.size() == 1 && first.probe->runtimes.size() > 1;
    if (one_of_many && has(first.probe->runtimes, first.runtime))
      rerun += " --runtime " + shell_quote(first.runtime->name);
  }
  std::string out = fmt::format("{}  labrun {}{}\n", style.bold("rerun:"), rerun, flags);
  if (acceptable.empty()) return out;
  if (upgrades) return out + fmt::format("{} labrun bless --upgrade{}\n", style.bold("accept:"), flags);
  return out + fmt::format("{} labrun bless {}{}\n", style.bold("accept:"),
                           acceptable.size() <= most_named ? join(acceptable, " ") : "--review", flags);
}

std::string render_output(std::string_view text, const Style& style) {
  if (!style.colour) return std::string(text);
  std::string out;
  for (const auto line : split_lines(text)) {
    std::string shown(line);
    placeholder_pattern().replace(shown, style.cyan("\\0"));
    out += (parse_heading(line) ? style.bold(line) : shown) + "\n";
  }
  return out;
}

}  // namespace labrun

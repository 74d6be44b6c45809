#include "report/bless_view.hpp"

#include <fmt/format.h>

#include <array>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/groups.hpp"
#include "report/diff_view.hpp"
#include "report/variation_view.hpp"

namespace labrun {
namespace {

using Cause = Refusal::Cause;

std::string_view describe(Cause cause) {
  constexpr std::array words = {
      "failing on every runtime",      "failing on some runtimes",       "timed out",
      "with output that varies",       "with output that will not last", "held back by a busy machine",
      "whose golden cannot be written"};
  return words[static_cast<std::size_t>(cause)];
}

}  // namespace

std::string BlessView::render_refusal(const Blessing& blessing) {
  const auto [cause, index] = *blessing.refusal;
  Result result = blessing.results[index];
  const Job& job = *result.job;
  refused_[cause].push_back(job.probe->id +
                            (cause == Cause::fails_everywhere ? ": " + last_line_of(result) : ""));
  if (result.doubt == Verdict::Doubt::unstable) result.message = "unstable: " + result.message;
  std::string advice = render_variation(result.variation, job, style_);
  if (cause == Cause::fails_somewhere && result.exit) {
    advice =
        render_entry("if that is meant, put", entry_key(job, true), std::exchange(result.remedy, ""), style_);
  }
  if (!blessing.tried.empty()) advice += blessing.tried + "\n";
  return results_.render(result, "refused") + indent(advice, "    ");
}

std::string BlessView::render_changes(const GoldenChanges& changes) {
  std::string out;
  // An override that several runtimes share is a file for each, and one change.
  const auto view = [](const std::optional<std::string>& text) {
    return std::optional<std::string_view>(text);
  };
  const auto change_of = [&](std::size_t i) {
    const Edit& edit = changes.edits[i];
    return std::tuple(edit.kind, view(edit.before), view(edit.content));
  };
  for (const auto& group : equal_groups(changes.edits.size(), change_of)) {
    const Edit& edit = changes.edits[group[0]];
    if (edit.kind != Edit::Kind::golden) continue;
    (edit.content ? written_ : removed_) += group.size();
    std::vector<std::string> files;
    files.reserve(group.size());
    for (const std::size_t i : group)
      files.push_back(printable(changes.edits[i].path.lexically_relative(root_).native()));
    out += fmt::format("{} {}{}\n", !edit.content ? "removed" : (edit.before ? "updated" : "created"),
                       join(files), edit.content && group.size() > 1 ? ", with the same text" : "");
    if (shows_diffs_ && edit.content && edit.before)
      out += render_diff(diff_texts(*edit.before, *edit.content), files[0], style_);
  }
  if (changes.unverified.empty()) return out;
  return out + fmt::format("{} {} did not run, and now expect this text too\n", style_.yellow("unverified:"),
                           join(changes.unverified));
}

std::string BlessView::render(const Blessing& blessing) {
  if (blessing.refusal) return render_refusal(blessing);
  std::string out;
  for (Result result : blessing.results) {
    if (result.status == Status::missing) continue;
    if (!result.fallback.empty() && result.status == Status::pass)
      result.notes.push_back("cannot use a shortcut: " + result.fallback);
    out += results_.render(result, blessing.stored.contains(result.job)
                                       ? "blessed"
                                       : (blessing.declined.contains(result.job) ? "declined" : ""));
  }
  settled_ += blessing.settings.empty() ? 0 : 1;
  for (const auto& setting : blessing.settings) out += indent(render_setting(setting, style_), "    ");
  return out + indent(render_changes(blessing.changes), "    ");
}

std::string BlessView::render_pruned(const StaleGolden& stale) {
  ++removed_;
  return printable(fmt::format("pruned {}: {}\n", stale.file, stale.reason));
}

std::string BlessView::totals(double seconds, bool has_settled) const {
  constexpr std::size_t most_named = 8;
  std::string out;
  std::size_t refused = 0;
  for (auto [cause, probes] : refused_) {
    refused += probes.size();
    std::ranges::sort(probes);
    out += style_.red(fmt::format("{} {}:", count_of(probes.size(), "probe"), describe(cause)));
    if (cause == Cause::fails_everywhere) {
      out += "\n" + indent(join(probes, "\n"), "    ");
      continue;
    }
    const std::size_t more = probes.size() - std::min(probes.size(), most_named);
    probes.resize(probes.size() - more);
    out += fmt::format(" {}{}\n", join(probes), more > 0 ? fmt::format(" and {} more", more) : "");
  }
  const bool may_settle = refused_.contains(Cause::fails_somewhere) || refused_.contains(Cause::unstable) ||
                          refused_.contains(Cause::will_not_last) ||
                          refused_.contains(Cause::fails_everywhere);
  if (may_settle && !has_settled)
    out +=
        style_.dim(
            "`labrun bless --settle` tries the settings that may help, and keeps those that it can prove") +
        "\n";

  out += count_of(written_, "golden") + " written";
  if (removed_ > 0) out += fmt::format(", {} removed", removed_);
  if (settled_ > 0) out += fmt::format(", {} settled", count_of(settled_, "probe"));
  if (refused > 0) out += ", " + style_.paint("1;31", count_of(refused, "probe") + " refused");
  return fmt::format("{} in {:.1f}s\n", out, seconds);
}

}  // namespace labrun

#include "engine/bisect.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "compare/groups.hpp"
#include "runtime/installer.hpp"
#include "runtime/releases.hpp"

namespace labrun {
namespace {

using Releases = std::span<const Version>;

// A bound on the numbers that are tried although no installer lists them.
constexpr int most_guessed = 100;

std::vector<std::string> package_names(const Runtime& runtime) {
  std::vector<std::string> names(runtime.packages.size());
  std::ranges::transform(runtime.packages, names.begin(), &Package::name);
  return names;
}

// A package may call a release 1.26, which is 1.26.0.
Version padded(const Version& version) {
  return *Version::of_release(version.text());
}

bool is_up_to(const Version& release, const Version& last) {
  return padded(release).start(last.parts.size()) <= last;
}

// Whether the numbers leave no room for another release, as from 3.11.2 to 3.11.3, or from 22.9.0 to 22.10.0.
bool follows(const Version& before, const Version& after) {
  const auto [from, to] = std::pair(padded(before).parts, padded(after).parts);
  const auto [old_part, new_part] = std::ranges::mismatch(from, to);
  if (old_part == from.end() || new_part == to.end()) return true;
  return *new_part - *old_part == 1 && std::all_of(new_part + 1, to.end(), std::logical_not());
}

class Bisector {
 public:
  Bisector(const Lab& lab, const Probe& probe, const ReleaseRange& range, const RunOptions& run,
           const OnInstall& on_install)
      : lab_(lab), probe_(probe), range_(range), run_(run), on_install_(on_install) {
    Settings settings = probe.settings_on(range.model);
    settings.since.reset();
    settings.until.reset();
    settings.skip.clear();
    probe_.settings = std::make_shared<const Settings>(std::move(settings));
  }

  Bisection search() {
    run_.progress("asking for the releases");
    const auto releases = range_.package.empty() ? family_releases() : package_releases();
    const auto series_of = [&](std::size_t i) {
      return range_.package.empty() ? range_.model.family->series_of(releases[i]) : Version();
    };
    for (const auto& group : equal_groups(releases.size(), series_of)) {
      Releases series = Releases(releases).subspan(group.front(), group.size());
      while (!series.empty() && !obtain(series.front())) series = series.subspan(1);
      while (!series.empty() && !obtain(series.back())) series = series.first(series.size() - 1);
      if (!series.empty()) search_between(series);
    }
    return result();
  }

 private:
  std::vector<Version> within_range(const std::set<Version>& releases) const {
    std::vector<Version> kept;
    std::ranges::copy_if(releases, std::back_inserter(kept), [&](const Version& release) {
      return padded(release) >= range_.from && is_up_to(release, range_.to);
    });
    return kept;
  }

  std::vector<Version> package_releases() {
    offered_ = list_releases(range_.model, range_.package);
    auto releases = within_range({offered_.begin(), offered_.end()});
    if (releases.size() < 2) {
      fail("there is nothing to compare: {} has {} from {} to {}; {}", range_.package,
           count_of(releases.size(), "release"), range_.from.text(), range_.to.text(),
           name_nearest(offered_, range_.from));
    }
    return releases;
  }

  // This machine may have releases that the installer lacks, so those that their numbers imply count too.
  std::vector<Version> family_releases() {
    std::set<Version> releases;
    try {
      offered_ = list_releases(range_.model);
      releases.insert(offered_.begin(), offered_.end());
    } catch (const Error& error) {
      if (error.signal != 0) throw;
      releases = one_of_each_series();
    }
    for (const Version& end : {range_.from, range_.to}) {
      if (end.is_full()) releases.insert(end);
    }
    for (Version release : std::set(releases)) {
      for (int& last = release.parts.back(); last >= 0 && last <= most_guessed; --last)
        releases.insert(release);
    }
    return within_range(releases);
  }

  // With no list to go by, what the machine has or can get of each series marks its end.
  std::set<Version> one_of_each_series() {
    std::set<Version> releases;
    Version series = range_.model.family->series_of(padded(range_.from));
    for (int i = 0; i < most_guessed && is_up_to(series, range_.to); ++i, ++series.parts.back()) {
      if (range_.to.is_full() && series.covers(range_.to)) break;
      if (const Found found = find(range_.model.at_release(series), series); found.facts)
        releases.insert(found.facts->version);
    }
    return releases;
  }

  // The first and the last have been run.
  void search_between(Releases releases) {
    if (outputs_.at(releases.front()) == outputs_.at(releases.back())) return;
    std::vector<std::size_t> inner;
    for (std::size_t i = 1; i + 1 < releases.size(); ++i) inner.push_back(i);
    const auto distance_from_ends = [&](std::size_t i) { return std::min(i, releases.size() - 1 - i); };
    std::ranges::stable_sort(inner, std::greater(), distance_from_ends);
    for (const std::size_t middle : inner) {
      if (!obtain(releases[middle])) continue;
      search_between(releases.first(middle + 1));
      search_between(releases.subspan(middle));
      return;
    }
  }

  Found find(const Runtime& runtime, const Version& release) {
    const bool may_install = offered_.empty() || has(offered_, release);
    Found found = may_install ? obtain_runtime(
                                    runtime, finder_, [&] { on_install_(runtime); }, run_.progress)
                              : finder_.find(runtime);
    if (found.state != Found::State::found)
      unavailable_[release] = may_install ? found.problem : "the installer does not offer it";
    return found;
  }

  // Whether the release's output is known, running it now if need be.
  bool obtain(const Version& release) {
    if (outputs_.contains(release) || unavailable_.contains(release)) return outputs_.contains(release);
    const Runtime runtime = range_.package.empty()
                                ? range_.model.at_release(release)
                                : range_.model.with_package({range_.package, release.text()});
    if (find(runtime, release).state != Found::State::found) return false;
    outputs_[release] = output_on(runtime);
    return true;
  }

  // Twice, because a probe that varies by itself would show a boundary everywhere.
  std::string output_on(const Runtime& runtime) {
    std::vector<Job> jobs = {{&lab_, &probe_, &runtime}};
    ready_jobs(jobs, Leniency::none, run_.progress);
    const Result result =
        run_all(jobs, run_, {Question::Aim::observe, 2, true, Brief::Keep::all_text, {.any_exit = true}})
            .front();
    if (result.doubt == Verdict::Doubt::unstable) {
      fail("{} prints something else from run to run on {}; `labrun stress {}` shows what varies", probe_.id,
           runtime.wanted(), shell_quote(probe_.id));
    }
    always_failed_ &= !result.exit || !has(probe_.settings->exit, *result.exit);
    if (is_mismatch(result.status)) return result.form.text;
    // The rest is a compiler's wording, which changes with every release.
    std::string_view message = result.message;
    std::string output = fmt::format("{}<{}>\n", result.form.text, take_until(message, '\n'));
    diagnostics_[output] = message;
    return output;
  }

  Bisection::Boundary boundary_between(const Version& before, const Version& after) const {
    Bisection::Boundary boundary{before, after, diff_texts(outputs_.at(before), outputs_.at(after))};
    const Version* previous = &before;
    for (const auto& [release, reason] : unavailable_) {
      if (release < before || release > after) continue;
      boundary.between.push_back(release);
      boundary.skips_numbers |= !follows(*std::exchange(previous, &release), release);
    }
    boundary.skips_numbers |= !follows(*previous, after);
    return boundary;
  }

  Bisection result() {
    Bisection found;
    for (auto at = outputs_.begin(); at != outputs_.end(); ++at) {
      found.tried.push_back(at->first);
      const auto next = std::next(at);
      if (next != outputs_.end() && next->second != at->second)
        found.boundaries.push_back(boundary_between(at->first, next->first));
    }
    for (const auto& [release, reason] : unavailable_) found.unavailable.push_back({release, reason});
    if (always_failed_ && !outputs_.empty())
      found.constant_failure = outputs_.rbegin()->second + diagnostics_[outputs_.rbegin()->second];
    return found;
  }

  const Lab& lab_;
  Probe probe_;  // with the model's settings, and nothing that would skip it
  const ReleaseRange& range_;
  const RunOptions& run_;
  const OnInstall& on_install_;
  Finder finder_{lab_.root};
  std::vector<Version> offered_;  // empty if the installer gave no list
  bool always_failed_ = true;
  std::map<Version, std::string> outputs_;
  std::map<std::string, std::string> diagnostics_;  // by output
  std::map<Version, std::string> unavailable_;
};

}  // namespace

const Runtime& model_for(const Probe& probe, const std::string& package) {
  const auto has_it = [&](const Runtime* runtime) { return has(package_names(*runtime), package); };
  const auto other = std::ranges::find_if(probe.runtimes, has_it);
  return has_it(probe.primary) || other == probe.runtimes.end() ? *probe.primary : **other;
}

Bisection bisect_releases(const Lab& lab, const Probe& probe, const ReleaseRange& range,
                          const RunOptions& run, const OnInstall& on_install) {
  const auto& [model, package, from, to] = range;
  if (!has(probe.runtimes, &model)) fail("{} does not run on {}", probe.id, model.name);
  if (model.family == nullptr) {
    fail(
        "bisect installs the releases of a family, and {} is of none; for a program of your own, see "
        "`check --git-bisect`",
        model.name);
  }
  if (const auto names = package_names(model); !package.empty() && !has(names, package)) {
    fail("\"{}\" is not among the \"packages\" of {}{}", package, model.name,
         names.empty() ? "" : suggest_or_list(package, names));
  }
  if (!package.empty() && !model.version)
    fail("to install other releases of {}, {} needs a version of {}", package, model.name,
         model.family->title);
  if (!is_up_to(from, to) || (to.is_full() && padded(from) == to))
    fail("{} must be older than {}", from.text(), to.text());
  return Bisector(lab, probe, range, run, on_install).search();
}

}  // namespace labrun

#include "engine/bisect.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/samples.hpp"
#include "runtime/installer.hpp"

namespace labrun {
namespace {

class Bisector {
 public:
  Bisector(const Lab& lab, const Probe& probe, const RunOptions& run, const OnInstall& on_install)
      : lab_(lab), probe_(probe), run_(run), on_install_(on_install) {}

  void search_minor(Version low, Version high) {
    if (!high.patch) high.patch = newest_patch(high);
    if (!high.patch) return;
    low.patch = low.patch.value_or(0);
    high = std::max(high, low);
    while (low <= high && !obtain(low)) ++*low.patch;
    while (low < high && !obtain(high)) --*high.patch;
    if (low < high) search_between(low, high);
  }

  Bisection result() const {
    Bisection found;
    for (auto at = outputs_.begin(); at != outputs_.end(); ++at) {
      found.tried.push_back(at->first);
      const auto next = std::next(at);
      if (next == outputs_.end() || next->second == at->second) continue;
      found.boundaries.push_back({at->first, next->first, diff_texts(at->second, next->second)});
    }
    for (const auto& [release, reason] : unavailable_) found.unavailable.push_back({release, reason});
    return found;
  }

 private:
  void search_between(const Version& low, const Version& high) {
    if (outputs_.at(low) == outputs_.at(high)) return;
    std::vector<Version> inner;
    for (int patch = *low.patch + 1; patch < *high.patch; ++patch)
      inner.push_back({low.major, low.minor, patch});
    std::ranges::stable_sort(
        inner, {}, [&](const Version& v) { return std::abs(2 * *v.patch - *low.patch - *high.patch); });
    for (const auto& middle : inner) {
      if (!obtain(middle)) continue;
      search_between(low, middle);
      search_between(middle, high);
      return;
    }
  }

  const Runtime& runtime_for(const Version& version) {
    Runtime& runtime = runtimes_.emplace_back(python_runtime(version));
    runtime.packages = probe_.primary->packages;
    return runtime;
  }

  // Returns why it could not, or nothing.
  std::optional<std::string> install(const Runtime& runtime) {
    if (!installer_) return std::string(no_installer_advice);
    if (!fs::exists(completion_mark(install_folder(runtime)))) on_install_(*runtime.python);
    return install_python(*installer_, runtime, cache_);
  }

  // Whichever release of this minor is at hand may be an old one, so the installer is asked first.
  std::optional<int> newest_patch(const Version& minor) {
    const Runtime& runtime = runtime_for(minor);
    const auto problem = install(runtime);
    const Installation found = locate(lab_, runtime, cache_);
    if (found.python) return found.python->version.patch;
    unavailable_[minor] = problem.value_or(found.problem);
    return std::nullopt;
  }

  // Whether the release's output is known, running it now if need be.
  bool obtain(const Version& release) {
    if (outputs_.contains(release) || unavailable_.contains(release)) return outputs_.contains(release);
    const Runtime& runtime = runtime_for(release);
    Installation found = locate(lab_, runtime, cache_);
    std::optional<std::string> problem;
    if (found.state != Installation::State::found) {
      problem = install(runtime);
      found = locate(lab_, runtime, cache_);
    }
    if (found.state != Installation::State::found) {
      unavailable_[release] = problem.value_or(found.problem);
      return false;
    }
    outputs_[release] =
        output_on({&lab_, &probe_, &runtime, std::make_shared<const Installation>(found), {}});
    return true;
  }

  // Twice, because a probe that varies by itself would show a boundary everywhere.
  std::string output_on(const Job& job) const {
    std::vector<SampleGroup> samples(1);
    for (const int variation : {0, 1}) {
      samples[0].emplace_back(&job, AttemptOptions{.variation = variation, .any_exit = true},
                              Sample::State::due_alone);
    }
    settle_samples(samples, run_);
    const auto text_of = [](const Sample& sample) {
      return sample.text() +
             (sample.attempt.failure ? fmt::format("<{}>\n", sample.attempt.failure->message) : "");
    };
    if (text_of(samples[0][0]) != text_of(samples[0][1])) {
      fail("{} prints something else from run to run on Python {}; `labrun stress {}` shows what varies",
           probe_.id, job.runtime->name, shell_quote(probe_.id));
    }
    return text_of(samples[0][0]);
  }

  const Lab& lab_;
  const Probe& probe_;
  const RunOptions& run_;
  const OnInstall& on_install_;
  std::optional<fs::path> installer_ = find_installer();
  InterpreterCache cache_;
  std::deque<Runtime> runtimes_;
  std::map<Version, std::string> outputs_;
  std::map<Version, std::string> unavailable_;
};

}  // namespace

Bisection bisect_releases(const Lab& lab, const Probe& probe, const Version& from, const Version& to,
                          const RunOptions& run, const OnInstall& on_install) {
  if (!probe.primary->is_python)
    fail("bisect searches Python releases, and {} does not run on Python", probe.id);
  if (from.major != 3 || to.major != 3) fail("bisect searches releases of Python 3");
  if (from.minor > to.minor || (to.patch && from >= to))
    fail("{} must be older than {}", from.text(), to.text());
  Bisector bisector(lab, probe, run, on_install);
  for (int minor = from.minor; minor <= to.minor; ++minor) {
    const Version whole{from.major, minor, std::nullopt};
    bisector.search_minor(minor == from.minor ? from : whole, minor == to.minor ? to : whole);
  }
  return bisector.result();
}

}  // namespace labrun

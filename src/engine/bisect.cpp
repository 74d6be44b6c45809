#include "engine/bisect.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "runtime/installer.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

class Bisector {
 public:
  Bisector(const Lab& lab, const Probe& probe, const Runtime& model, const RunOptions& run,
           const OnInstall& on_install)
      : lab_(lab), probe_(probe), model_(model), run_(run), on_install_(on_install) {}

  void search_minor(Version low, Version high) {
    if (!high.is_full()) high = newest_release(high);
    if (!high.is_full()) return;
    low.parts.resize(3);
    high = std::max(high, low);
    while (low <= high && !obtain(low)) ++low.parts[2];
    while (low < high && !obtain(high)) --high.parts[2];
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
    if (always_failed_ && !outputs_.empty()) found.constant_failure = outputs_.rbegin()->second;
    return found;
  }

 private:
  void search_between(const Version& low, const Version& high) {
    if (outputs_.at(low) == outputs_.at(high)) return;
    std::vector<Version> inner;
    for (int patch = low.parts[2] + 1; patch < high.parts[2]; ++patch)
      inner.push_back({{low.parts[0], low.parts[1], patch}});
    std::ranges::stable_sort(
        inner, {}, [&](const Version& v) { return std::abs(2 * v.parts[2] - low.parts[2] - high.parts[2]); });
    for (const auto& middle : inner) {
      if (!obtain(middle)) continue;
      search_between(low, middle);
      search_between(middle, high);
      return;
    }
  }

  const Runtime& runtime_for(const Version& version) {
    Runtime& runtime = runtimes_.emplace_back(runtime_of(*model_.family, version));
    runtime.packages = model_.packages;
    return runtime;
  }

  // Returns why it could not, or nothing.
  std::optional<std::string> install(const Runtime& runtime) {
    if (!fs::exists(completion_mark(install_folder(runtime)))) on_install_(*runtime.version);
    return install_runtime(runtime, finder_.cache(), run_.progress);
  }

  // Whichever release of this minor is at hand may be an old one, so the installer is asked first.
  Version newest_release(const Version& minor) {
    const Runtime& runtime = runtime_for(minor);
    const auto problem = install(runtime);
    const Found found = finder_.find(runtime);
    if (found.facts) return found.facts->version;
    unavailable_[minor] = problem.value_or(found.problem);
    return minor;
  }

  // Whether the release's output is known, running it now if need be.
  bool obtain(const Version& release) {
    if (outputs_.contains(release) || unavailable_.contains(release)) return outputs_.contains(release);
    const Runtime& runtime = runtime_for(release);
    Found found = finder_.find(runtime);
    std::optional<std::string> problem;
    if (found.state != Found::State::found) {
      problem = install(runtime);
      found = finder_.find(runtime);
    }
    if (found.state != Found::State::found) {
      unavailable_[release] = problem.value_or(found.problem);
      return false;
    }
    outputs_[release] = output_on(runtime);
    return true;
  }

  // Twice, because a probe that varies by itself would show a boundary everywhere.
  std::string output_on(const Runtime& runtime) {
    Probe probe = probe_;
    Settings settings = probe_.settings_on(model_);
    settings.since = settings.until = std::nullopt;
    settings.skip.clear();
    probe.settings = std::make_shared<const Settings>(std::move(settings));
    std::vector<Job> jobs = {{&lab_, &probe, &runtime}};
    ready_jobs(jobs, Leniency::none, run_.progress);
    const Result result =
        run_all(jobs, run_, {Question::Aim::observe, 2, true, Brief::Keep::all_text, {.any_exit = true}})
            .front();
    if (result.doubt == Verdict::Doubt::unstable) {
      fail("{} prints something else from run to run on {} {}; `labrun stress {}` shows what varies",
           probe_.id, runtime.family->title, runtime.name, shell_quote(probe_.id));
    }
    always_failed_ &= !result.exit || !has(probe.settings->exit, *result.exit);
    return result.form.text + (is_mismatch(result.status) ? "" : fmt::format("<{}>\n", result.message));
  }

  const Lab& lab_;
  const Probe& probe_;
  const Runtime& model_;
  const RunOptions& run_;
  const OnInstall& on_install_;
  Finder finder_{lab_.root};
  bool always_failed_ = true;
  std::deque<Runtime> runtimes_;
  std::map<Version, std::string> outputs_;
  std::map<Version, std::string> unavailable_;
};

}  // namespace

Bisection bisect_releases(const Lab& lab, const Probe& probe, const Runtime& model, const Version& from,
                          const Version& to, const RunOptions& run, const OnInstall& on_install) {
  if (!has(probe.runtimes, &model)) fail("{} does not run on {}", probe.id, model.name);
  if (model.family == nullptr)
    fail("bisect searches the releases of a family, and {} is a bare command", model.name);
  if (from.parts.size() < 2 || to.parts.size() < 2 || from.parts[0] != to.parts[0])
    fail("bisect searches within one major version");
  if (from.parts[1] > to.parts[1] || (to.is_full() && from >= to))
    fail("{} must be older than {}", from.text(), to.text());
  Bisector bisector(lab, probe, model, run, on_install);
  for (int minor = from.parts[1]; minor <= to.parts[1]; ++minor) {
    const Version whole{{from.parts[0], minor}};
    bisector.search_minor(minor == from.parts[1] ? from : whole, minor == to.parts[1] ? to : whole);
  }
  return bisector.result();
}

}  // namespace labrun

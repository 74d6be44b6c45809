#include "runtime/releases.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "process/capture.hpp"
#include "runtime/installer.hpp"

namespace labrun {
namespace {

using Arguments = std::vector<std::string>;

constexpr double search_timeout = 600;

fs::path installer_for(const Runtime& runtime) {
  const auto installer = find_installer(runtime);
  if (!installer) fail("{}", no_installer_advice(runtime));
  return *installer;
}

Arguments conda_search(const fs::path& tool, const std::string& package) {
  return {tool, "search", "--json", "--override-channels", "--channel", "conda-forge", package};
}

// The installers' reports differ in shape, and come mixed with warnings, but all spell a version in one of
// two ways: as a member of JSON, or in pip's one line.
std::vector<Version> versions_listed_by(const Arguments& search, std::string_view subject) {
  static const Regex listing(R"("version": ?"[^"]*"|Available versions: .*)");
  static const Regex word(R"(\d[^", ]*)");
  const Captured run = capture({search, whole_environment(), {}, search_timeout});
  std::set<Version> versions;
  for (std::string_view rest = run.output; const auto listed = listing.find(rest);) {
    rest = {listed->end(), rest.end()};
    for (std::string_view words = *listed; const auto text = word.find(words);) {
      words = {text->end(), words.end()};
      if (const auto version = Version::parse(*text)) versions.insert(*version);
    }
  }
  if (versions.empty() || !run.failure.empty()) {
    constexpr std::size_t most_shown = 600;
    const std::string_view said = run.failure.empty() ? "" : trim(run.output);
    fail("{} lists no release of {}{}{}", fs::path(search[0]).filename().string(), subject,
         said.empty() ? "" : ":\n", said.substr(said.size() - std::min(said.size(), most_shown)));
  }
  return {versions.begin(), versions.end()};
}

std::optional<std::string> explain_gap(std::string_view subject, const std::vector<Version>& releases,
                                       const Version& wanted) {
  const auto is_wanted = [&](const Version& release) {
    return wanted.covers(*Version::of_release(release.text()));
  };
  if (std::ranges::any_of(releases, is_wanted)) return std::nullopt;
  return fmt::format("there is no {} {} to install; {}", subject, wanted.text(),
                     name_nearest(releases, wanted));
}

}  // namespace

std::vector<Version> list_releases(const Runtime& runtime) {
  const fs::path tool = installer_for(runtime);
  const Arguments search = tool.filename() == "uv" ? Arguments{tool,
                                                               "python",
                                                               "list",
                                                               "cpython",
                                                               "--all-versions",
                                                               "--only-downloads",
                                                               "--output-format",
                                                               "json"}
                                                   : conda_search(tool, runtime.family->conda.front());
  std::set<Version> releases;
  for (const auto& listed : versions_listed_by(search, runtime.family->title)) {
    // A fourth number is the packager's, and no program tells it.
    if (listed.parts.size() <= 3) releases.insert(*Version::of_release(listed.text()));
  }
  return {releases.begin(), releases.end()};
}

std::vector<Version> list_releases(const Runtime& runtime, const std::string& package) {
  const fs::path tool = installer_for(runtime);
  return versions_listed_by(tool.filename() == "uv"
                                ? Arguments{tool, "tool", "run", "pip", "index", "versions", package}
                                : conda_search(tool, package),
                            package);
}

std::vector<Version> newest_of_each_series(const Family& family, const std::vector<Version>& releases,
                                           const Version& from, const Version& to) {
  std::vector<Version> newest;
  for (const auto& release : releases) {
    if (release < from || (release > to && !to.covers(release))) continue;
    if (!newest.empty() && family.series_of(newest.back()).covers(release)) newest.pop_back();
    newest.push_back(release);
  }
  return newest;
}

std::string name_nearest(const std::vector<Version>& releases, const Version& wanted) {
  constexpr std::ptrdiff_t on_each_side = 2;
  const auto next = std::ranges::lower_bound(releases, wanted);
  std::vector<std::string> texts;
  std::transform(next - std::min(on_each_side, next - releases.begin()),
                 next + std::min(on_each_side, releases.end() - next), std::back_inserter(texts),
                 [](const Version& release) { return release.text(); });
  const std::string last = texts.back();
  texts.pop_back();
  return texts.empty() ? "the nearest is " + last
                       : fmt::format("the nearest are {} and {}", join(texts), last);
}

std::optional<std::string> explain_unavailable(const Runtime& runtime) {
  try {
    auto gap = explain_gap(runtime.family->title, list_releases(runtime), *runtime.version);
    for (const auto& package : runtime.packages) {
      const auto wanted = Version::parse(package.version);
      if (!gap && wanted) gap = explain_gap(package.name, list_releases(runtime, package.name), *wanted);
    }
    return gap;
  } catch (const Error& error) {
    if (error.signal != 0) throw;
    return std::nullopt;  // the installer's own words must do
  }
}

}  // namespace labrun

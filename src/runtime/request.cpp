#include "runtime/request.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "runtime/releases.hpp"

namespace labrun {
namespace {

Version read_version(std::string_view text, const std::string& request) {
  const auto version = Version::parse(text);
  if (!version || version->parts.size() > 3) {
    fail("--on {}: \"{}\" is not a version like 22 or 3.13.7, nor a range like 18..24", request, text);
  }
  return *version;
}

// Each is named after its series.
std::vector<Runtime> range_of(const Runtime& any, const Version& from, const Version& to,
                              const std::string& request) {
  if (from > to && !to.covers(from))
    fail("--on {}: {} must be older than {}", request, from.text(), to.text());
  const auto releases = list_releases(any);
  std::vector<Runtime> runtimes;
  for (const auto& release : newest_of_each_series(*any.family, releases, from, to)) {
    runtimes.push_back(any.at_release(release));
    runtimes.back().name = any.family->series_of(release).text();
  }
  if (runtimes.empty()) {
    fail("--on {}: there is no {} from {} to {} to install; {}", request, any.family->title, from.text(),
         to.text(), name_nearest(releases, from));
  }
  return runtimes;
}

std::vector<Runtime> runtimes_of(const std::string& request, InstallerKind installer) {
  std::string_view versions = request;
  const std::string_view name = take_until(versions, '@');
  const Family* const family = find_family(name);
  if (family == nullptr)
    fail("--on {}: unknown family \"{}\"{}", request, name, suggest_or_list(name, family_names()));
  Runtime any = runtime_of(*family, std::nullopt);
  any.name = name;
  any.installer = installer;
  if (name == request) return {any};
  if (versions.empty()) fail("--on {}: a version must follow the @", request);

  std::vector<Runtime> runtimes;
  for (const auto item : split(versions, ',')) {
    const std::size_t dots = item.find("..");
    const Version first = read_version(trim(item.substr(0, dots)), request);
    if (dots == std::string_view::npos) {
      runtimes.push_back(any.at_release(first));
    } else {
      const Version last = read_version(trim(item.substr(dots + 2)), request);
      std::ranges::move(range_of(any, first, last, request), std::back_inserter(runtimes));
    }
  }
  return runtimes;
}

}  // namespace

std::vector<Runtime> requested_runtimes(const std::vector<std::string>& requests, InstallerKind installer) {
  std::vector<Runtime> runtimes;
  for (const auto& request : requests) {
    for (auto& runtime : runtimes_of(request, installer)) {
      const auto is_same = [&](const Runtime& one) {
        return one.family == runtime.family && one.name == runtime.name;
      };
      if (std::ranges::none_of(runtimes, is_same)) runtimes.push_back(std::move(runtime));
    }
  }
  if (std::ranges::adjacent_find(runtimes, std::not_equal_to(), &Runtime::family) == runtimes.end())
    return runtimes;
  for (auto& runtime : runtimes) {
    if (runtime.version) runtime.name = fmt::format("{}-{}", runtime.family->name, runtime.name);
  }
  return runtimes;
}

}  // namespace labrun

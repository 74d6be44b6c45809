#include "engine/overview.hpp"

#include <algorithm>
#include <map>

#include "compare/groups.hpp"

namespace labrun {
namespace {

Overview::Line line_of(const std::vector<std::size_t>& own, const std::vector<Result>& results,
                       const std::vector<std::size_t>& digests) {
  Overview::Line line{.probe = results[own.front()].job->probe};
  std::vector<std::size_t> compared;
  for (const std::size_t i : own) {
    if (results[i].status != Status::missing) line.results.push_back(i);
    if (has_output(results[i])) compared.push_back(i);
    line.has_failure |= is_failure(results[i].status);
  }
  for (const auto& group : equal_groups(compared.size(), [&](std::size_t i) { return digests[compared[i]]; }))
    line.groups.push_back(members_of(group, compared));
  return line;
}

}  // namespace

Overview run_overview(const std::vector<Job>& jobs, const RunOptions& run) {
  Overview overview{.results = std::vector<Result>(jobs.size())};
  std::vector<std::size_t> digests(jobs.size());
  observe(jobs, run, [&](Result result) {
    const auto place = static_cast<std::size_t>(result.job - jobs.data());
    digests[place] = std::hash<std::string>()(result.form.text);
    overview.results[place] = {.job = result.job,
                               .status = result.status,
                               .message = std::move(result.message),
                               .notes = std::move(result.notes)};
  });

  std::map<const Runtime*, const Job*> columns;
  for (const auto& result : overview.results) {
    if (result.status != Status::missing) columns.try_emplace(result.job->runtime, result.job);
  }
  for (const auto& [runtime, job] : columns) overview.columns.push_back(job);
  for (const auto& own : equal_groups(jobs.size(), [&](std::size_t i) { return jobs[i].probe; }))
    overview.lines.push_back(line_of(own, overview.results, digests));
  return overview;
}

}  // namespace labrun

#include "report/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "golden/goldens.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace);
}

Json stale_list(const std::vector<StaleGolden>& stale) {
  Json files = Json::array();
  for (const auto& golden : stale) files.push_back(golden.file);
  return files;
}

Json result_entry(const Result& result) {
  const Job& job = *result.job;
  Json entry = Json::object();
  entry["probe"] = job.probe->id;
  entry["runtime"] = job.runtime->name;
  entry["version"] = job.found->version();
  entry["status"] = name_of(result.status);
  entry["clock"] = result.clock == ClockKind::fast ? "fast" : "real";
  entry["start"] = result.started_warm ? "warm" : "plain";
  entry["seconds"] = std::round(result.seconds * 1e4) / 1e4;
  entry["real_runs"] = result.runs;
  const auto add = [&](const char* key, const auto& value) {
    if (!value.empty()) entry[key] = value;
  };
  if (job.found->state == Found::State::stand_in) entry["stand_in"] = true;
  if (const auto& snippet = job.probe->snippet)
    entry["snippet"] = {{"article", snippet->article}, {"line", snippet->line}};
  add("golden", result.golden);
  add("message", result.message);
  add("fallback", result.fallback);
  add("notes", notes_of(result));
  add("diff", render_diff(result.diff, result.golden));
  add("output", result.form.text.empty() ? result.tail : result.form.text);
  return entry;
}

}  // namespace

std::string results_json(const std::vector<Result>& results, const std::vector<StaleGolden>& stale) {
  Json report = {{"format", 1}, {"results", Json::array()}, {"stale", stale_list(stale)}};
  for (const auto& result : results) report["results"].push_back(result_entry(result));
  return dump(report) + "\n";
}

std::string matrix_json(const Matrix& matrix) {
  Json report = {{"format", 1}, {"columns", matrix.columns}, {"versions", matrix.versions}};
  for (const char* key : {"diverging", "identical", "other_differences", "not_compared"})
    report[key] = Json::array();
  for (const auto& row : matrix.diverging) {
    Json values = Json::array();
    for (const auto& value : row.values) values.push_back(value ? Json(*value) : Json());
    report["diverging"].push_back(
        {{"section", row.section}, {"label", row.label}, {"values", std::move(values)}});
  }
  for (const auto& row : matrix.identical) {
    report["identical"].push_back(
        {{"section", row.section}, {"label", row.label}, {"value", *row.values.front()}});
  }
  for (const auto& [from, to, diff] : matrix.remainders) {
    report["other_differences"].push_back(
        {{"from", from}, {"to", to}, {"diff", render_diff(diff, "output")}});
  }
  for (const auto& [column, verdict] : matrix.absences) {
    report["not_compared"].push_back(
        {{"column", column}, {"status", name_of(verdict.status)}, {"message", verdict.message}});
  }
  return dump(report) + "\n";
}

std::string overview_json(const Overview& overview) {
  Json report = {{"format", 1}};
  for (const char* key : {"columns", "versions", "probes", "not_compared"}) report[key] = Json::array();
  for (const Job* job : overview.columns) {
    report["columns"].push_back(job->runtime->name);
    report["versions"].push_back(job->found->version());
  }
  for (const auto& line : overview.lines) {
    Json groups = Json::array();
    for (const auto& group : line.groups) {
      Json& names = groups.emplace_back();
      for (const std::size_t i : group) names.push_back(overview.results[i].job->runtime->name);
    }
    report["probes"].push_back({{"probe", line.probe->id}, {"groups", std::move(groups)}});
  }
  for (const auto& result : overview.results) {
    if (has_output(result)) continue;
    report["not_compared"].push_back({{"probe", result.job->probe->id},
                                      {"column", result.job->runtime->name},
                                      {"status", name_of(result.status)},
                                      {"message", result.message}});
  }
  return dump(report) + "\n";
}

std::string list_json(const Lab& lab, const std::vector<const Probe*>& probes,
                      const std::vector<StaleGolden>& stale) {
  Json report = {
      {"format", 1}, {"probes", Json::array()}, {"stale", stale_list(stale)}, {"untaken", Json::array()}};
  for (const auto* probe : probes) {
    Json runtimes = Json::array();
    Json skip = Json::object();
    Json xfail = Json::object();
    bool serial = false;
    for (const auto* runtime : probe->runtimes) {
      const Settings& settings = probe->settings_on(*runtime);
      runtimes.push_back(runtime->name);
      if (!settings.skip.empty()) skip[runtime->name] = settings.skip;
      if (!settings.xfail.empty()) xfail[runtime->name] = settings.xfail;
      serial |= settings.serial;
    }
    report["probes"].push_back({{"id", probe->id},
                                {"file", lab.relative(lab.path_of(*probe))},
                                {"runtimes", std::move(runtimes)},
                                {"serial", serial},
                                {"golden", lab.relative(golden_path(lab, *probe))},
                                {"skip", std::move(skip)},
                                {"xfail", std::move(xfail)}});
  }
  for (const auto& file : lab.untaken) report["untaken"].push_back(lab.relative(lab.probes_dir / file));
  return dump(report) + "\n";
}

std::string runtimes_json(const std::vector<const Runtime*>& runtimes, const std::vector<Found>& finds) {
  Json report = {{"format", 1}, {"runtimes", Json::array()}};
  for (std::size_t i = 0; i < runtimes.size(); ++i) {
    const Found& found = finds[i];
    report["runtimes"].push_back({{"name", runtimes[i]->name},
                                  {"state", name_of(found.state)},
                                  {"version", found.version()},
                                  {"path", found.program.string()},
                                  {"stdlib", found.facts ? found.facts->library.string() : ""},
                                  {"problem", found.problem}});
  }
  return dump(report) + "\n";
}

}  // namespace labrun

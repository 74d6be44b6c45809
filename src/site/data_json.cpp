#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "record/description.hpp"
#include "report/json.hpp"
#include "site/site.hpp"

namespace labrun {
namespace {

using Json = nlohmann::ordered_json;

Json probe_json(const Site& site, const Site::ProbeEntry& entry) {
  Json probe = Json::object();
  probe["id"] = entry.probe->id;
  probe["page"] = entry.page;
  probe["file"] = printable(entry.file);
  probe["summary"] = entry.summary;
  probe["command"] = command_for(*entry.probe);
  probe["language"] = language_of(*entry.probe);
  probe["script"] = entry.script;
  probe["primary"] = entry.probe->primary->name;
  for (const Result* result : entry.results) {
    Json& run = probe["runs"].emplace_back();
    run["runtime"] = result->job->runtime->name;
    run["version"] = result->job->found->version();
    run["status"] = name_of(result->status);
    run["message"] = result->message;
    run["output"] = text_of(*result);
  }
  probe["matrix"] = Json::parse(matrix_json(build_matrix(entry.results)));
  probe["records"] = Json::array();
  for (const std::size_t record : entry.records)
    probe["records"].push_back(printable(site.records[record].file));
  return probe;
}

Json record_json(const Site& site, const Site::RecordEntry& entry) {
  Json record = Json::object();
  record["file"] = printable(entry.file);
  record["page"] = entry.page;
  record["title"] = entry.title;
  record["probes"] = Json::array();
  for (const std::size_t probe : entry.probes) record["probes"].push_back(site.probes[probe].probe->id);
  record["markdown"] = entry.markdown;
  record["html"] = entry.html;
  return record;
}

}  // namespace

std::string data_json(const Site& site) {
  Json data = {{"format", 1}, {"title", site.title}};
  for (const char* key : {"runtimes", "probes", "records"}) data[key] = Json::array();
  for (const auto& [name, version, description] : site.runtimes)
    data["runtimes"].push_back({{"name", name}, {"version", version}, {"description", description}});
  for (const auto& entry : site.probes) data["probes"].push_back(probe_json(site, entry));
  for (const auto& entry : site.records) data["records"].push_back(record_json(site, entry));
  return data.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace labrun

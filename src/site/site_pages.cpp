#include <algorithm>
#include <kainjow/mustache.hpp>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "record/description.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"
#include "site/html.hpp"
#include "site/site.hpp"
#include "site/templates.hpp"

namespace labrun {
namespace {

using Data = kainjow::mustache::data;
using Fields = kainjow::mustache::object;
using List = kainjow::mustache::list;

// Each element of a range as the fields that a template reads.
template <typename Range, typename ToFields>
List list_of(const Range& range, ToFields to_fields) {
  List list;
  for (const auto& element : range) list.emplace_back(to_fields(element));
  return list;
}

// Neighbours that agree share a cell, so every cell after the first is a change.
List cells_of(const Matrix::Row& row) {
  List cells;
  for (auto value = row.values.begin(); value != row.values.end();) {
    const auto next =
        std::find_if(value, row.values.end(), [&](const auto& other) { return other != *value; });
    cells.emplace_back(Fields{{"value", mark_placeholders(value->value_or(""))},
                              {"absent", !*value},
                              {"span", std::to_string(next - value)},
                              {"changed", !cells.empty()}});
    value = next;
  }
  return cells;
}

Fields differences_of(const Matrix& matrix) {
  std::string_view section;
  const auto row_fields = [&](const Matrix::Row& row) {
    return Fields{{"opens_section", row.section != std::exchange(section, row.section) && !section.empty()},
                  {"section", row.section},
                  {"label", row.label},
                  {"cells", cells_of(row)}};
  };
  const auto remainder_fields = [](const Matrix::Remainder& remainder) {
    return Fields{{"from", join(remainder.from)},
                  {"to", join(remainder.to)},
                  {"diff", highlight(render_diff(remainder.diff, "output"), "diff")}};
  };
  return {{"has_rows", !matrix.diverging.empty()},
          {"columns", List(matrix.columns.begin(), matrix.columns.end())},
          {"width", std::to_string(matrix.columns.size() + 1)},
          {"rows", list_of(matrix.diverging, row_fields)},
          {"remainders", list_of(matrix.remainders, remainder_fields)}};
}

// Each distinct output once, the primary's first.
List outputs_of(const Site::ProbeEntry& entry) {
  std::vector<const Site::Run*> runs;
  for (const auto& run : entry.runs) {
    if (run.result->status != Status::pass) continue;
    runs.insert(run.result->job->runtime == entry.probe->primary ? runs.begin() : runs.end(), &run);
  }
  List outputs;
  while (!runs.empty()) {
    const Site::Run& shown = *runs.front();
    std::vector<std::string> alike;
    std::erase_if(runs, [&](const Site::Run* run) {
      if (run->result->form.text != shown.result->form.text) return false;
      if (run != &shown) alike.push_back(runtime_label(*run->result->job));
      return true;
    });
    outputs.emplace_back(Fields{{"first", outputs.empty()},
                                {"runtime", runtime_label(*shown.result->job)},
                                {"has_alike", !alike.empty()},
                                {"alike", join(alike)},
                                {"output", highlight(shown.output, "text")}});
  }
  return outputs;
}

Fields run_fields(const Site::Run& run) {
  return {{"runtime", runtime_label(*run.result->job)},
          {"skipped", run.result->status != Status::pass},
          {"message", run.result->message}};
}

Fields probe_fields(const Site::ProbeEntry& entry, std::string_view from_page) {
  return {{"id", entry.probe->id},
          {"link", link_between(from_page, entry.page)},
          {"summary", inline_code(entry.summary)},
          {"diverges", entry.diverges()},
          {"runs", list_of(entry.runs, run_fields)}};
}

Fields record_fields(const Site::RecordEntry& entry, std::string_view from_page) {
  return {{"title", entry.title},
          {"link", link_between(from_page, entry.page)},
          {"quotes", count_of(entry.probes.size(), "probe")}};
}

class Pages {
 public:
  explicit Pages(const Site& site) : site_(site) {}

  SiteFiles write() {
    files_["style.css"] = site_template("style.css");
    index();
    matrix();
    for (const auto& entry : site_.probes) probe(entry);
    for (const auto& entry : site_.records)
      add(entry.page, entry.title, "record.html", {{"html", entry.html}});
    return std::move(files_);
  }

 private:
  std::string render(const std::string& name, const Fields& fields) {
    const auto [place, is_new] = templates_.try_emplace(name, std::string(site_template(name)));
    auto& parsed = place->second;
    if (is_new) parsed.set_custom_escape(html_text);
    std::string html = parsed.render(Data(fields));
    if (!parsed.is_valid()) fail("the template {} is broken: {}", name, parsed.error_message());
    return html;
  }

  void add(const std::string& page, const std::string& title, const std::string& name, const Fields& fields) {
    files_[page] = render("page.html", {{"site", site_.title},
                                        {"title", title},
                                        {"root", link_between(page, "")},
                                        {"has_records", !site_.records.empty()},
                                        {"body", render(name, fields)}});
  }

  void index() {
    std::map<std::string, List> folders;
    std::size_t runs = 0;
    for (const auto& entry : site_.probes) {
      folders[fs::path(entry.probe->file).parent_path()].emplace_back(probe_fields(entry, ""));
      runs += entry.matrix.columns.size();
    }
    const auto folder_fields = [](const auto& folder) {
      return Fields{{"named", !folder.first.empty()}, {"folder", folder.first}, {"probes", folder.second}};
    };
    const auto runtime_fields = [](const Site::RuntimeEntry& runtime) {
      return Fields{{"name", runtime.name}, {"description", runtime.description}};
    };
    add("index.html", "Probes", "index.html",
        {{"site", site_.title},
         {"probe_count", count_of(site_.probes.size(), "probe")},
         {"runtime_count", count_of(site_.runtimes.size(), "runtime")},
         {"run_count", count_of(runs, "run")},
         {"has_records", !site_.records.empty()},
         {"records", list_of(site_.records, [](const auto& entry) { return record_fields(entry, ""); })},
         {"folders", list_of(folders, folder_fields)},
         {"runtimes", list_of(site_.runtimes, runtime_fields)}});
  }

  void matrix() {
    List diverging;
    List agreeing;
    for (const auto& entry : site_.probes) {
      if (entry.matrix.columns.size() < 2) continue;
      Fields fields = probe_fields(entry, "");
      fields.emplace("differences", render("differences.html", differences_of(entry.matrix)));
      (entry.diverges() ? diverging : agreeing).emplace_back(fields);
    }
    add("matrix.html", "Matrix", "matrix.html",
        {{"diverging", diverging}, {"has_agreeing", !agreeing.empty()}, {"agreeing", agreeing}});
  }

  void probe(const Site::ProbeEntry& entry) {
    const auto citing = [&](std::size_t record) { return record_fields(site_.records[record], entry.page); };
    Fields fields = probe_fields(entry, entry.page);
    fields.insert({{"command", command_for(*entry.probe)},
                   {"file", entry.file},
                   {"has_script", !entry.script.empty()},
                   {"script", highlight(entry.script, language_of(*entry.probe))},
                   {"outputs", outputs_of(entry)},
                   {"compared", entry.matrix.columns.size() > 1},
                   {"differences", render("differences.html", differences_of(entry.matrix))},
                   {"has_records", !entry.records.empty()},
                   {"records", list_of(entry.records, citing)}});
    add(entry.page, entry.probe->id, "probe.html", fields);
  }

  const Site& site_;
  std::map<std::string, kainjow::mustache::mustache> templates_;
  SiteFiles files_;
};

}  // namespace

SiteFiles site_pages(const Site& site) {
  return Pages(site).write();
}

}  // namespace labrun

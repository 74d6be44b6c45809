#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "record/description.hpp"
#include "report/results_view.hpp"
#include "site/highlight.hpp"
#include "site/html.hpp"
#include "site/mishap.hpp"
#include "site/site.hpp"
#include "site/tables.hpp"
#include "site/templates.hpp"

namespace labrun {
namespace {

// These keep a page short, and the site's size in proportion to the lab's.
constexpr std::size_t most_namesakes = 24;
constexpr std::size_t most_rows_in_matrix = 40;
constexpr std::size_t most_probes_unfolded = 100;

class Pages {
 public:
  explicit Pages(const Site& site) : site_(site), words_(Fields(site.words.begin(), site.words.end())) {}

  SiteFiles write() {
    files_["style.css"] = site_template("style.css");
    index();
    matrix();
    for (const auto& entry : site_.probes) probe(entry);
    for (const auto& [file, entry] : site_.helpers) helper(file, entry);
    for (const auto& [name, namesakes] : site_.namesakes) comparison(name, namesakes);
    for (const auto& entry : site_.records) record(entry);
    return std::move(files_);
  }

 private:
  std::string render(const std::string& name, Fields fields) {
    const auto [place, is_new] = templates_.try_emplace(name, std::string(site_template(name)));
    auto& parsed = place->second;
    if (is_new) parsed.set_custom_escape(html_text);
    // A template cannot ask whether a list is empty without repeating itself for each element.
    Fields presence;
    for (const auto& [key, value] : fields) {
      if (value.is_list()) presence.emplace("has_" + key, value.is_non_empty_list());
    }
    fields.merge(presence);
    fields.emplace("words", words_);
    std::string html = parsed.render(kainjow::mustache::data(fields));
    if (!parsed.is_valid()) fail("the template {} is broken: {}", name, parsed.error_message());
    return html;
  }

  void add(const std::string& page, const std::string& title, const std::string& name, Fields fields) {
    files_[page] = render("page.html", {{"site", site_.title},
                                        {"title", title},
                                        {"root", link_between(page, "")},
                                        {"has_records", !site_.records.empty()},
                                        {"body", render(name, std::move(fields))}});
  }

  std::string contents(const List& sections) { return render("contents.html", {{"sections", sections}}); }

  Fields source_fields(const std::string& file) const {
    return {{"file", file}, {"has_link", !site_.lab.repository.empty()}, {"link", site_.source_of(file)}};
  }

  Fields result_fields(const Result& result) const {
    const Mishap mishap = mishap_of(result, site_.words);
    return {{"runtime", runtime_label(*result.job)},
            {"is_plain", mishap.what.empty()},
            {"style", mishap.style},
            {"what", mishap.what},
            {"has_detail", !mishap.detail.empty()},
            {"detail", mishap.detail}};
  }

  static Fields probe_link(const Site::ProbeEntry& entry, std::string_view from_page) {
    return {{"id", entry.probe->id},
            {"link", link_between(from_page, entry.page)},
            {"summary", inline_code(entry.summary)}};
  }

  List probe_links(const std::vector<std::size_t>& probes, std::string_view from_page) const {
    return list_of(probes, [&](std::size_t probe) { return probe_link(site_.probes[probe], from_page); });
  }

  Fields probe_fields(const Site::ProbeEntry& entry) const {
    Fields fields = probe_link(entry, "");
    fields.emplace("differs", entry.differs());
    fields.emplace("results",
                   list_of(entry.results, [&](const Result* result) { return result_fields(*result); }));
    return fields;
  }

  static Fields record_link(const Site::RecordEntry& entry, std::string_view from_page) {
    return {{"title", entry.title},
            {"link", link_between(from_page, entry.page)},
            {"count", std::to_string(entry.probes.size())}};
  }

  // The runtimes that no column of a table speaks for.
  void add_uncompared(List& list, const Site::ProbeEntry& entry) const {
    for (const Result* result : entry.results) {
      if (entry.output_of(*result) != nullptr) continue;
      Fields fields = result_fields(*result);
      fields.emplace("id", entry.probe->id);
      list.emplace_back(fields);
    }
  }

  std::string uncompared(const Site::ProbeEntry& entry) {
    List results;
    add_uncompared(results, entry);
    return render("uncompared.html", {{"results", results}});
  }

  std::string differences(const Site::ProbeEntry& entry, std::size_t most_rows) {
    const bool is_same = entry.matrix.diverging.empty() && entry.matrix.remainders.empty();
    return render("differences.html",
                  {{"table", render("table.html", differences_table(site_, entry, most_rows))},
                   {"is_same", is_same},
                   {"is_cut", entry.matrix.diverging.size() > most_rows},
                   {"link", link_between("", entry.page) + "#" + entry.differences_anchor},
                   {"remainders", other_lines(entry)},
                   {"uncompared", uncompared(entry)}});
  }

  void index() {
    std::map<std::pair<bool, std::string>, List> folders;  // the top one first
    std::size_t passed = 0;
    for (const auto& entry : site_.probes) {
      folders[{contains(entry.probe->id, "/"), entry.folder}].emplace_back(probe_fields(entry));
      passed += entry.matrix.columns.size();
    }
    const auto folder_fields = [&](const auto& folder) {
      return Fields{{"folder", folder.first.second},
                    {"count", std::to_string(folder.second.size())},
                    {"open", site_.probes.size() <= most_probes_unfolded || folders.size() == 1},
                    {"probes", folder.second}};
    };
    const auto namesakes_fields = [](const auto& named) {
      return Fields{{"id", named.first}, {"link", link_between("", named.second.page)}};
    };
    const auto runtime_fields = [](const Site::RuntimeEntry& runtime) {
      return Fields{{"name", runtime.name},
                    {"description", runtime.description},
                    {"quoted", shell_quote(runtime.name)}};
    };
    add("index.html", site_.words.at("probes"), "index.html",
        {{"site", site_.title},
         {"probe_count", std::to_string(site_.probes.size())},
         {"runtime_count", std::to_string(site_.runtimes.size())},
         {"pass_count", std::to_string(passed)},
         {"records", list_of(site_.records, [](const auto& entry) { return record_link(entry, ""); })},
         {"any_differs", std::ranges::any_of(site_.probes, &Site::ProbeEntry::differs)},
         {"overview", render("table.html", overview_table(site_))},
         {"namesakes", list_of(site_.namesakes, namesakes_fields)},
         {"folders", list_of(folders, folder_fields)},
         {"box", scroll_box(site_.words.at("runtimes"))},
         {"runtimes", list_of(site_.runtimes, runtime_fields)}});
  }

  void matrix() {
    List differing;
    List agreeing;
    Anchors anchors;
    for (const auto& entry : site_.probes) {
      if (entry.matrix.columns.size() < 2) continue;
      Fields fields = probe_link(entry, "");
      if (entry.differs()) {
        fields.insert({{"title", entry.probe->id},
                       {"anchor", anchors.add(replace_all(entry.probe->id, "/", "-"))},
                       {"differences", differences(entry, most_rows_in_matrix)}});
      }
      (entry.differs() ? differing : agreeing).emplace_back(fields);
    }
    add("matrix.html", site_.words.at("matrix"), "matrix.html",
        {{"contents", contents(differing)}, {"differing", differing}, {"agreeing", agreeing}});
  }

  // Each distinct output once, the primary's first.
  void add_outputs(Fields& fields, const Site::ProbeEntry& entry) {
    std::vector<const Site::Output*> outputs;
    for (const auto& output : entry.outputs)
      outputs.insert(output.shown->job->runtime == entry.probe->primary ? outputs.begin() : outputs.end(),
                     &output);
    fields.emplace("outputs", list_of(outputs, [&](const Site::Output* output) {
                     Fields shown = result_fields(*output->shown);
                     shown.insert({{"anchor", output->anchor},
                                   {"open", output == outputs.front() || outputs.size() == 2},
                                   {"runtimes", runtimes_of(*output)},
                                   {"output", output_html(text_of(*output->shown), output->sections)}});
                     return shown;
                   }));
    List sections;
    if (entry.matrix.columns.size() > 1)
      sections.emplace_back(anchor_fields({site_.words.at("between runtimes"), entry.differences_anchor}));
    Fields output = anchor_fields({site_.words.at("output"), entry.output_anchor});
    if (!outputs.empty() && !outputs.front()->sections.empty())
      output.insert({{"has_parts", true}, {"parts", list_of(outputs.front()->sections, anchor_fields)}});
    sections.emplace_back(output);
    if (!entry.script.empty())
      sections.emplace_back(anchor_fields({site_.words.at("script"), entry.script_anchor}));
    fields.emplace("contents", contents(sections));
  }

  void probe(const Site::ProbeEntry& entry) {
    Fields fields = probe_fields(entry);
    add_outputs(fields, entry);
    if (const auto named = site_.namesakes.find(std::string(name_in(entry.probe->id)));
        named != site_.namesakes.end() && !entry.probe->snippet) {
      std::vector<std::size_t> others;
      if (named->second.probes.size() <= most_namesakes) others = named->second.probes;
      std::erase_if(others, [&](std::size_t other) { return &site_.probes[other] == &entry; });
      fields.insert({{"comparison", link_between(entry.page, named->second.page)},
                     {"namesakes", probe_links(others, entry.page)}});
    }
    const auto import_link = [&](const std::string& file) {
      return Fields{{"name", std::string(name_in(file))},
                    {"link", link_between(entry.page, site_.pages.at(file))}};
    };
    const auto citing = [&](std::size_t record) { return record_link(site_.records[record], entry.page); };
    fields.insert({{"command", command_for(*entry.probe)},
                   {"source", source_fields(entry.file)},
                   {"imports", list_of(entry.imports, import_link)},
                   {"records", list_of(entry.records, citing)},
                   {"compared", entry.matrix.columns.size() > 1},
                   {"differences", differences(entry, std::numeric_limits<std::size_t>::max())},
                   {"differences_anchor", entry.differences_anchor},
                   {"output_anchor", entry.output_anchor},
                   {"script_anchor", entry.script_anchor},
                   {"has_script", !entry.script.empty()},
                   {"script", script(entry.file, entry.script, language_of(*entry.probe))}});
    add(entry.page, entry.probe->id, "probe.html", std::move(fields));
  }

  std::string script(const std::string& file, std::string_view text, const std::string& language) {
    return render("script.html", {{"source", source_fields(file)}, {"lines", script_html(text, language)}});
  }

  void helper(const std::string& file, const Site::HelperEntry& entry) {
    const std::string& page = site_.pages.at(file);
    const std::string name(name_in(file));
    add(page, name, "helper.html",
        {{"name", name},
         {"summary", inline_code(summary_of(entry.script))},
         {"script", script(file, entry.script, language_of(Probe{.file = file}))},
         {"probes", probe_links(entry.probes, page)}});
  }

  void comparison(const std::string& name, const Site::Namesakes& namesakes) {
    Fields fields = {{"name", name}, {"probes", probe_links(namesakes.probes, namesakes.page)}};
    if (namesakes.probes.size() <= most_namesakes) {
      List results;
      for (const std::size_t probe : namesakes.probes) add_uncompared(results, site_.probes[probe]);
      const Fields table = namesakes_table(site_, namesakes);
      fields.insert({{"fits", true},
                     {"contents", contents(table.at("sections").list_value())},
                     {"table", render("table.html", table)},
                     {"uncompared", render("uncompared.html", {{"results", results}})}});
    }
    add(namesakes.page, name, "comparison.html", std::move(fields));
  }

  void record(const Site::RecordEntry& entry) {
    // The contents follow the title, unless the author has put something before that.
    const std::size_t cut = entry.html.starts_with("<h1>") ? entry.html.find("</h1>") + 5 : 0;
    add(entry.page, entry.title, "record.html",
        {{"top", entry.html.substr(0, cut)},
         {"contents", contents(list_of(entry.headings, anchor_fields))},
         {"rest", entry.html.substr(cut)},
         {"source", source_fields(entry.file)},
         {"probes", probe_links(entry.probes, entry.page)}});
  }

  const Site& site_;
  kainjow::mustache::data words_;
  std::map<std::string, kainjow::mustache::mustache> templates_;
  SiteFiles files_;
};

}  // namespace

SiteFiles site_pages(const Site& site) {
  return Pages(site).write();
}

}  // namespace labrun

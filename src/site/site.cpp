#include "site/site.hpp"

#include <fmt/format.h>

#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "compare/groups.hpp"
#include "compare/rows.hpp"
#include "record/description.hpp"
#include "record/typed_command.hpp"
#include "site/html.hpp"
#include "site/imports.hpp"
#include "site/records.hpp"

namespace labrun {
namespace {

void add_outputs(Site::ProbeEntry& entry, const std::vector<const Result*>& passed) {
  const auto text_at = [&](std::size_t i) { return std::string_view(passed[i]->form.text); };
  for (const auto& group : equal_groups(passed.size(), text_at)) {
    auto& output = entry.outputs.emplace_back(Site::Output{members_of(group, passed), passed[group[0]]});
    for (const Result* result : output.results) {
      if (result->job->runtime == entry.probe->primary) output.shown = result;
    }
  }
}

// The primary's sections get the plain slugs.
void add_anchors(Site::ProbeEntry& entry) {
  Anchors anchors;
  for (const bool primary : {true, false}) {
    for (auto& output : entry.outputs) {
      if ((output.shown->job->runtime == entry.probe->primary) != primary) continue;
      const std::string text = text_of(*output.shown);
      for (const auto line : split_lines(text)) {
        if (const auto heading = parse_heading(line))
          output.sections.push_back({std::string(heading->title), anchors.add(heading->title)});
      }
    }
  }
  for (auto& output : entry.outputs)
    output.anchor = anchors.add("on " + replace_all(output.shown->job->runtime->name, ".", "-"));
  entry.differences_anchor = anchors.add("differences");
  entry.output_anchor = anchors.add("output");
  entry.script_anchor = anchors.add("script");
}

Site::ProbeEntry probe_entry(const Probe& probe, const Evidence& evidence) {
  const Lab& lab = evidence.lab();
  Site::ProbeEntry entry{.probe = &probe,
                         .page = "probes/" + probe.id + ".html",
                         .file = lab.relative(lab.path_of(probe)),
                         .script = evidence.script(probe).value_or("")};
  entry.folder = probe.id.substr(0, probe.id.rfind('/') + 1);
  if (entry.folder.empty())
    entry.folder = lab.probes_dir == lab.root ? "./" : lab.relative(lab.probes_dir) + "/";
  entry.summary = summary_of(entry.script);
  for (const auto* runtime : probe.runtimes) entry.results.push_back(&evidence.result_of({&probe, runtime}));
  std::vector<const Result*> passed = entry.results;
  std::erase_if(passed, [](const Result* result) { return result->status != Status::pass; });
  add_outputs(entry, passed);
  entry.matrix = build_matrix(passed);
  add_anchors(entry);
  return entry;
}

void add_helpers(Site& site) {
  Imports imports(site.lab);
  for (std::size_t i = 0; i < site.probes.size(); ++i) {
    Site::ProbeEntry& entry = site.probes[i];
    if (!entry.probe->snippet) entry.imports = imports.of(*entry.probe, entry.script);
    for (const auto& file : entry.imports) {
      if (!site.pages.contains(file)) {
        const fs::path name = (site.lab.root / file).lexically_relative(fs::canonical(site.lab.probes_dir));
        site.pages[file] = fmt::format("helpers/{}.html", name.lexically_normal().native());
        site.helpers[file].script = imports.script_of(file);
      }
      if (site.helpers.contains(file)) site.helpers[file].probes.push_back(i);
    }
  }
}

void add_namesakes(Site& site) {
  for (std::size_t i = 0; i < site.probes.size(); ++i) {
    // A snippet's name means something only in its own article.
    const Probe& probe = *site.probes[i].probe;
    if (!probe.snippet) site.namesakes[std::string(name_in(probe.id))].probes.push_back(i);
  }
  std::erase_if(site.namesakes, [](const auto& named) { return named.second.probes.size() < 2; });
  for (auto& [name, namesakes] : site.namesakes) namesakes.page = fmt::format("compare/{}.html", name);
}

// A runtime that is known only by its command is shown with one that can be typed in the lab's folder.
void add_runtimes(Site& site, const Evidence& evidence) {
  std::map<const Runtime*, const Job*> examples;
  for (const Job& job : evidence.jobs()) {
    const Job*& example = examples[job.runtime];
    if (example == nullptr || (example->probe->snippet && !job.probe->snippet)) example = &job;
  }
  for (const auto& [runtime, job] : examples) {
    const auto& found = evidence.found_for(*runtime);
    const fs::path script =
        job->probe->snippet ? job->script.filename() : fs::path(site.lab.relative(job->script));
    site.runtimes.push_back(
        {runtime->name, found.version(),
         found.facts || found.told ? describe(*runtime, found) : typed_command(*job, script)});
  }
}

}  // namespace

const Site::Output* Site::ProbeEntry::output_of(const Result& result) const {
  const auto found =
      std::ranges::find_if(outputs, [&](const Output& output) { return has(output.results, &result); });
  return found != outputs.end() ? &*found : nullptr;
}

std::string Site::source_of(std::string_view file) const {
  return lab.repository.empty() ? "" : lab.repository + link_between("", file);
}

Site build_site(std::string title, const Evidence& evidence, const std::vector<Article>& articles,
                const std::vector<std::string>& texts) {
  Site site{.lab = evidence.lab(), .words = words_of_site(evidence.lab()), .title = std::move(title)};
  for (const Probe& probe : site.lab.probes) {
    const auto& entry = site.probes.emplace_back(probe_entry(probe, evidence));
    if (!probe.snippet) site.pages.emplace(entry.file, entry.page);
  }
  add_helpers(site);
  add_namesakes(site);
  add_runtimes(site, evidence);
  add_records(site, evidence, articles, texts);
  return site;
}

}  // namespace labrun

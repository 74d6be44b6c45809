#include "site/site.hpp"

#include <fmt/format.h>

#include <set>

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "record/description.hpp"
#include "site/article_html.hpp"

namespace labrun {
namespace {

Site::ProbeEntry probe_entry(const Probe& probe, const Evidence& evidence) {
  const Lab& lab = evidence.lab();
  Site::ProbeEntry entry{.probe = &probe,
                         .page = page_of(probe),
                         .file = printable(lab.relative(lab.path_of(probe))),
                         .script = evidence.script(probe).value_or("")};
  entry.summary = summary_of(entry.script);
  std::vector<const Result*> results;
  for (const auto* runtime : probe.runtimes) {
    const Result& result = evidence.result_of({&probe, runtime});
    results.push_back(&result);
    entry.runs.push_back({&result, restore_versions(result.form.text, result.form.versions)});
  }
  entry.matrix = build_matrix(results);
  return entry;
}

// Flat, so that an article outside the lab gets a page inside the site all the same.
std::string unused_page(const Article& article, std::set<std::string>& used) {
  const std::string_view stem = without_extension(name_in(article.name));
  std::string page = fmt::format("records/{}.html", stem);
  for (int number = 2; !used.insert(page).second; ++number)
    page = fmt::format("records/{}-{}.html", stem, number);
  return page;
}

std::vector<const Probe*> probes_behind(const Region& region, const Evidence& evidence) {
  std::vector<const Probe*> probes;
  if (region.quote.kind == Quote::Kind::index || region.quote.kind == Quote::Kind::runtimes) return probes;
  for (const Subject& subject : evidence.subjects_of(region)) {
    if (subject.probe != nullptr && (probes.empty() || probes.back() != subject.probe))
      probes.push_back(subject.probe);
  }
  return probes;
}

}  // namespace

std::string page_of(const Probe& probe) {
  return "probes/" + probe.id + ".html";
}

Site build_site(std::string title, const Evidence& evidence, const std::vector<Article>& articles,
                const std::vector<std::string>& texts) {
  const Lab& lab = evidence.lab();
  Site site{.title = std::move(title)};
  std::map<std::string, std::string> pages;
  std::set<const Runtime*> used;
  for (const Probe& probe : lab.probes) {
    site.probes.push_back(probe_entry(probe, evidence));
    pages.emplace(lab.relative(lab.path_of(probe)), page_of(probe));
    used.insert(probe.runtimes.begin(), probe.runtimes.end());
  }
  for (const auto* runtime : used) {
    const Installation& found = evidence.installation_of(*runtime);
    site.runtimes.push_back({runtime->name, found.version(), describe(*runtime, found)});
  }

  std::set<std::string> record_pages;
  for (const auto& article : articles) pages[article.name] = unused_page(article, record_pages);
  for (std::size_t i = 0; i < articles.size(); ++i) {
    const Article fresh = parse_article(articles[i].name, texts[i]);
    ArticleContext context{lab, pages};
    std::set<const Probe*> quoted;
    for (std::size_t n = 0; n < fresh.regions.size(); ++n) {
      auto probes = probes_behind(articles[i].regions[n], evidence);
      quoted.insert(probes.begin(), probes.end());
      if (!fresh.regions[n].quote.is_inline()) context.sources[fresh.regions[n].line] = std::move(probes);
    }
    for (const auto* probe : quoted)
      site.probes[static_cast<std::size_t>(probe - lab.probes.data())].records.push_back(i);
    ArticleHtml rendered = article_html(fresh, context);
    site.images.merge(rendered.images);
    site.records.push_back({pages[fresh.name], printable(fresh.name), printable(rendered.title), texts[i],
                            std::move(rendered.html), std::vector(quoted.begin(), quoted.end())});
  }
  return site;
}

}  // namespace labrun

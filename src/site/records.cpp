#include "site/records.hpp"

#include <fmt/format.h>

#include <set>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "compare/rows.hpp"
#include "record/excerpt.hpp"
#include "site/article_html.hpp"
#include "site/comments.hpp"
#include "site/html.hpp"

namespace labrun {
namespace {

using Kind = Quote::Kind;

// Flat, so that an article outside the lab gets a page inside the site all the same.
std::string unused_page(const Article& article, std::set<std::string>& used) {
  const std::string_view stem = without_extension(name_in(article.name));
  std::string page = fmt::format("records/{}.html", stem);
  for (int number = 2; !used.insert(page).second; ++number)
    page = fmt::format("records/{}-{}.html", stem, number);
  return page;
}

bool is_markdown(const Article& article) {
  static const Regex other_format(R"((?i)\.(?:mdx|re?st)$)");
  return !other_format.found_in(article.name);
}

// The title of the section in which a quote starts, if it names one or the excerpt opens with a heading.
std::optional<std::string> section_quoted(const std::string& text, Quote quote) {
  if (!quote.sections.empty()) return std::string(Output(text).section_titles(quote.sections).at(0));
  if (quote.kind != Kind::output || (quote.greps.empty() && quote.from.empty())) return std::nullopt;
  quote.headings = true;
  const std::string excerpt = Output(text).excerpt(quote);
  const auto heading = parse_heading(std::string_view(excerpt).substr(0, excerpt.find('\n')));
  return heading ? std::optional<std::string>(heading->title) : std::nullopt;
}

class RecordPage {
 public:
  RecordPage(const Site& site, const Evidence& evidence, std::string page)
      : site_(site), evidence_(evidence), page_(std::move(page)) {}

  // The links to what a region quotes, as HTML.
  std::string caption_of(const Region& region) {
    const Quote& quote = region.quote;
    if (quote.kind == Kind::index || quote.kind == Kind::runtimes) return "";
    std::vector<std::string> links;
    std::optional<std::string> section;
    std::set<const Probe*> linked;
    for (const Subject& subject : evidence_.subjects_of(region)) {
      if (subject.probe == nullptr) continue;
      const auto index = static_cast<std::size_t>(subject.probe - site_.lab.probes.data());
      const Site::ProbeEntry& entry = site_.probes[index];
      const auto* output =
          subject.runtime != nullptr ? entry.output_of(evidence_.result_of(subject)) : nullptr;
      quoted_.insert(index);
      if (output == nullptr || quote.is_inline() || !linked.insert(subject.probe).second) continue;
      // As in the region, the first output says which section is meant.
      if (links.empty()) section = section_quoted(text_of(*output->shown), quote);
      links.push_back(html_link(
          fmt::format("{}#{}", link_between(page_, entry.page), anchor_of(entry, *output, quote, section)),
          entry.probe->id));
    }
    if (links.empty()) return "";
    const auto namesakes = site_.namesakes.find(std::string(name_in((*linked.begin())->id)));
    if (links.size() > 1 && namesakes != site_.namesakes.end())
      links.push_back(html_link(link_between(page_, namesakes->second.page), site_.words.at("side by side")));
    return html_text(site_.words.at("from")) + " " + join(links, " · ");
  }

  std::vector<std::size_t> quoted() const { return {quoted_.begin(), quoted_.end()}; }

 private:
  static std::string anchor_of(const Site::ProbeEntry& entry, const Site::Output& output, const Quote& quote,
                               const std::optional<std::string>& section) {
    if (quote.kind == Kind::source) return entry.script_anchor;
    const auto found = std::ranges::find(output.sections, section, &Anchor::title);
    if (found != output.sections.end()) return found->id;
    return quote.kind == Kind::matrix && entry.differs() ? entry.differences_anchor : output.anchor;
  }

  const Site& site_;
  const Evidence& evidence_;
  std::string page_;
  std::set<std::size_t> quoted_;
};

Site::RecordEntry record_entry(Site& site, const Evidence& evidence, const Article& article,
                               const std::string& text) {
  Site::RecordEntry entry{.page = site.pages.at(article.name), .file = article.name};
  RecordPage page(site, evidence, entry.page);
  std::vector<std::string> captions;
  captions.reserve(article.regions.size());
  for (const auto& region : article.regions) captions.push_back(page.caption_of(region));
  entry.probes = page.quoted();

  Article shown{.name = article.name};
  if (is_markdown(article)) {
    entry.markdown = without_private_comments(text);
    shown = parse_article(article.name, entry.markdown);
  }
  Captions by_line;
  for (std::size_t n = 0; n < shown.regions.size(); ++n) {
    if (!shown.regions[n].quote.is_inline()) by_line[shown.regions[n].line] = captions.at(n);
  }
  ArticleHtml rendered = article_html(shown, site, by_line);
  entry.title = printable(rendered.title);
  entry.html = std::move(rendered.html);
  if (!is_markdown(article))
    entry.html += fmt::format("<p>{}</p>\n", html_text(site.words.at("not markdown")));
  entry.headings = std::move(rendered.headings);
  site.images.merge(rendered.images);
  return entry;
}

}  // namespace

void add_records(Site& site, const Evidence& evidence, const std::vector<Article>& articles,
                 const std::vector<std::string>& texts) {
  std::set<std::string> used;
  for (const auto& article : articles) site.pages[article.name] = unused_page(article, used);
  site.records.reserve(articles.size());
  for (std::size_t i = 0; i < articles.size(); ++i) {
    site.records.push_back(record_entry(site, evidence, articles[i], texts[i]));
    for (const std::size_t probe : site.records.back().probes) site.probes[probe].records.push_back(i);
  }
}

}  // namespace labrun

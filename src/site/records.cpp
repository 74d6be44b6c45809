#include "site/records.hpp"

#include <fmt/format.h>

#include <set>

#include "article/markdown_tree.hpp"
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

// The title of the section in which a quote starts, if it names one or the excerpt opens with a heading.
std::optional<std::string> section_quoted(const Output& output, Quote quote) {
  if (!quote.sections.empty()) return std::string(output.section_titles(quote.sections).at(0));
  if (quote.kind != Kind::output || quote.sample || (quote.greps.empty() && quote.from.empty()))
    return std::nullopt;
  quote.headings = true;
  const std::string excerpt = output.excerpt(quote);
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
      const Site::ProbeEntry& entry = note_quoted(*subject.probe);
      const auto* output =
          subject.runtime != nullptr ? entry.output_of(evidence_.result_of(subject)) : nullptr;
      if (output == nullptr || quote.is_inline() || !linked.insert(subject.probe).second) continue;
      // As in the region, the first output says which section is meant.
      if (links.empty()) section = section_quoted(split_output(*output->shown), quote);
      links.push_back(html_link(
          fmt::format("{}#{}", link_between(page_, entry.page), anchor_of(entry, *output, quote, section)),
          entry.probe->id));
    }
    if (links.empty()) return "";
    const std::string name(name_in((*linked.begin())->id));
    if (linked.size() > 1 && std::ranges::all_of(linked, [&](const Probe* probe) {
          return !probe->snippet && name_in(probe->id) == name;
        }))
      links.push_back(
          html_link(link_between(page_, site_.namesakes.at(name).page), site_.words.at("side by side")));
    return html_text(site_.words.at("from")) + " " + join(links, " · ");
  }

  // Empty unless the snippet is one of the lab's probes.
  std::string caption_of(const std::string& snippet_id) {
    const Probe* probe = site_.lab.find_probe(snippet_id);
    if (probe == nullptr) return "";
    return html_text(site_.words.at("probe")) + " " +
           html_link(link_between(page_, note_quoted(*probe).page), probe->id);
  }

  std::vector<std::size_t> quoted() const { return {quoted_.begin(), quoted_.end()}; }

 private:
  const Site::ProbeEntry& note_quoted(const Probe& probe) {
    return site_.probes[*quoted_.insert(static_cast<std::size_t>(&probe - site_.lab.probes.data())).first];
  }

  const Output& split_output(const Result& result) {
    auto place = outputs_.find(&result);
    if (place == outputs_.end()) place = outputs_.try_emplace(&result, text_of(result)).first;
    return place->second;
  }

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
  std::map<const Result*, Output> outputs_;
};

Site::RecordEntry record_entry(Site& site, const Evidence& evidence, const Article& article,
                               const std::string& text) {
  Site::RecordEntry entry{.page = site.pages.at(article.name), .file = article.name};
  RecordPage page(site, evidence, entry.page);
  const bool is_markdown = article.format == &markdown_format();
  if (is_markdown) entry.markdown = without_private_comments(text);

  // New content moves the lines, so they are taken from the text that is shown.
  const Article shown = is_markdown ? parse_article(article.name, entry.markdown) : article;
  Captions captions;
  for (std::size_t n = 0; n < shown.regions.size(); ++n) {
    std::string caption = page.caption_of(article.regions.at(n));
    if (!shown.regions[n].quote.is_inline()) captions.of_regions[shown.regions[n].line] = std::move(caption);
  }
  for (const auto& snippet : shown.snippets)
    captions.of_snippets[snippet.line] = page.caption_of(shown.id_of(snippet));
  entry.probes = page.quoted();

  ArticleHtml rendered =
      article_html(article.name, is_markdown ? entry.markdown : preamble_of(text), site, captions);
  entry.title = printable(rendered.title);
  entry.html = std::move(rendered.html);
  if (!is_markdown) entry.html += fmt::format("<p>{}</p>\n", html_text(site.words.at("not markdown")));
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

#include "site/site.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/record.hpp"
#include "lab/articles.hpp"
#include "record/regenerate.hpp"
#include "site/site_folder.hpp"

namespace labrun {

int site_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const fs::path folder = options.operands[0];
  const Lab lab = open_lab(options);
  const auto articles = read_articles(lab, find_articles(lab));
  Evidence evidence(lab, articles, Evidence::Scope::whole_lab);
  if (!gather_evidence(evidence, options, console)) return exit_failed;
  if (std::ranges::count(evidence.results(), Status::pass, &Result::status) == 0)
    fail("nothing ran: every probe was skipped");

  const auto texts = regenerate(articles, evidence);
  const Site site =
      build_site(printable(options.title.empty() ? lab.root.filename().string() : options.title), evidence,
                 articles, texts);
  SiteFiles files = site_pages(site);
  files["data.json"] = data_json(site);
  files.insert(site.images.begin(), site.images.end());
  save_site(lab, folder, files);

  for (std::size_t i = 0; i < articles.size(); ++i) {
    if (texts[i] == articles[i].text) continue;
    console.warn(fmt::format("note: {} is outdated; the site shows it as `labrun record` would write it\n",
                             printable(articles[i].name)));
  }
  console.print(fmt::format("{}: {} and {} from {} in {:.2f}s\n", printable((folder / "index.html").string()),
                            count_of(site.probes.size(), "probe"), count_of(site.records.size(), "record"),
                            count_of(evidence.jobs().size(), "run"), stopwatch.seconds()));
  return exit_passed;
}

}  // namespace labrun

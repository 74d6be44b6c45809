#include "cli/record.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/reports.hpp"
#include "record/article_files.hpp"
#include "record/regenerate.hpp"
#include "report/diff_view.hpp"
#include "report/results_view.hpp"

namespace labrun {
namespace {

std::string render_outdated(const Article& article, const std::string& text, const Style& style) {
  Diff diff = diff_texts(as_plain_text(article.text, article.name), as_plain_text(text, article.name));
  if (diff.empty()) diff = diff_texts(article.text, text);  // only the line ends differ
  // In an article, a line number says more than the last heading that happens to be quoted above.
  for (auto& hunk : diff) hunk.section.clear();
  const std::string name = printable(article.name);
  return fmt::format("{} {}\n{}", style.paint("1;31", "OUTDATED"), name,
                     indent(render_diff(diff, name, style), "    "));
}

std::string record_again(const Options& options) {
  std::string command = "labrun record";
  for (const auto& file : options.operands) command += " " + shell_quote(file);
  return printable(command + (options.lab.empty() ? "" : " --lab " + shell_quote(options.lab)));
}

}  // namespace

bool gather_evidence(Evidence& evidence, const Options& options, Console& console) {
  const Stopwatch stopwatch;
  evidence.gather(run_options(options, console));
  const auto& results = evidence.results();
  ResultsView view(evidence.jobs(), console.style());
  for (const auto& result : results) {
    if (is_failure(result.status) || !result.notes.empty()) console.print(view.render(result));
  }
  if (std::ranges::none_of(results, is_failure, &Result::status)) return true;
  console.print("\n" + printable(evidence.objections()) + "no file was changed\n");
  report_results(evidence.lab(), results, {}, {}, stopwatch.seconds(), options, console);
  return false;
}

int record_command(const Options& options, Console& console) {
  const Stopwatch stopwatch;
  const Lab lab = open_lab(options);
  const auto articles =
      read_articles(lab, options.operands.empty()
                             ? find_articles(lab)
                             : std::vector<fs::path>(options.operands.begin(), options.operands.end()));
  if (articles.empty()) fail("there are no records: name articles, or set \"records\" in lab.json");
  std::size_t regions = 0;
  std::size_t snippets = 0;
  for (const auto& article : articles) {
    regions += article.regions.size();
    snippets += article.snippets.size();
  }
  if (regions + snippets == 0) {
    fail("there is no region in {}, and no snippet; each begins with a marker such as {}, outside code",
         articles.size() == 1 ? articles[0].name : "any of the records",
         articles[0].format->marker("labrun output ID"));
  }
  std::vector<std::string> parts;
  if (regions > 0) parts.push_back(count_of(regions, "region"));
  if (snippets > 0) parts.push_back(count_of(snippets, "snippet"));

  Evidence evidence(lab, articles, Evidence::Scope::quoted_probes);
  if (!gather_evidence(evidence, options, console)) return exit_failed;
  const auto texts = regenerate(articles, evidence);
  if (!options.check) save_articles(lab, articles, texts);

  const Style& style = console.style();
  std::size_t changed = 0;
  for (std::size_t i = 0; i < articles.size(); ++i) {
    if (texts[i] == articles[i].text) continue;
    ++changed;
    console.print(options.check
                      ? render_outdated(articles[i], texts[i], style)
                      : fmt::format("{} {}\n", style.paint("1;32", " UPDATED"), printable(articles[i].name)));
  }
  console.print(fmt::format("{}{} {}, {} up to date: {} from {} in {:.2f}s\n", changed > 0 ? "\n" : "",
                            count_of(changed, "record"), options.check ? "outdated" : "updated",
                            articles.size() - changed, join(parts, " and "),
                            count_of(evidence.jobs().size(), "run"), stopwatch.seconds()));
  if (!options.check || changed == 0) return exit_passed;
  console.print(fmt::format("{} {}\n", style.bold("accept:"), record_again(options)));
  return exit_failed;
}

}  // namespace labrun

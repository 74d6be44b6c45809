#include "record/regenerate.hpp"

#include <algorithm>
#include <set>

#include "article/fill.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "record/description.hpp"
#include "record/excerpt.hpp"
#include "record/sample.hpp"
#include "record/typed_command.hpp"
#include "report/matrix_markdown.hpp"

namespace labrun {
namespace {

using Kind = Quote::Kind;
using Style = Run::Style;

// Text in which pairs of backticks mark code, and nothing else is markup.
Phrase summary_phrase(std::string_view text) {
  if (std::ranges::count(text, '`') % 2 != 0 || contains(text, "``")) return phrase_of(text, Style::prose);
  Phrase phrase;
  while (!text.empty()) {
    phrase.push_back({Style::prose, std::string(take_until(text, '`'))});
    phrase.push_back({Style::code, std::string(take_until(text, '`'))});
  }
  return phrase;
}

// No format writes it in fewer bytes.
std::size_t least_size(const Content& content) {
  std::size_t size = 0;
  const auto add = [&](const Phrase& phrase) {
    for (const Run& run : phrase) size += run.text.size() + 1;
  };
  for (const Block& block : content) {
    size += block.code.size();
    add(block.phrase);
    for (const auto& row : block.rows) std::ranges::for_each(row, add);
  }
  return size;
}

// Finds the content of one region after another.
class Quoter {
 public:
  explicit Quoter(const Evidence& evidence) : evidence_(evidence) {}

  Content content_of(const Article& article, const Region& region) {
    const Quote& quote = region.quote;
    const auto& subjects = evidence_.subjects_of(region);
    switch (quote.kind) {
      case Kind::output:
        return {code_block(excerpt(subjects[0], quote))};
      case Kind::value:
        return {paragraph_block(phrase_of(output_of(subjects[0]).value(quote)))};
      case Kind::source:
        return {source(subjects[0])};
      case Kind::matrix:
        return matrix(subjects, quote);
      case Kind::runtimes:
        return {subjects.empty() ? runtimes_behind(article) : runtimes(subjects)};
      case Kind::index:
        return {index(subjects)};
      case Kind::cite:
        break;
    }
    return {paragraph_block(phrase_of(citation(*subjects[0].runtime, quote), Style::code))};
  }

  // What its comments should show.
  std::string output_for(const Snippet& snippet) const {
    return snippet.claims.empty() ? "" : text_of(passed(evidence_.subjects_of(snippet).front()));
  }

  // For a region that shows a sample, once its content has been found.
  Filling::Blur blur_for(const Region& region) const {
    const Sample& sample = samples_.at(evidence_.subjects_of(region).front());
    return [&sample, has_command = region.quote.command](std::string_view code) {
      const std::string command(has_command ? take_until(code, '\n') : "");
      return command + "\n" + sample.blurred(code);
    };
  }

 private:
  Phrase heading(const std::string& key) const {
    return phrase_of(word(evidence_.lab().words, key), Style::prose);
  }

  const Result& passed(const Subject& subject) const {
    const Result& result = evidence_.result_of(subject);
    if (result.status != Status::pass)
      fail("{} was skipped on {}: {}", subject.probe->id, subject.runtime->name, result.message);
    return result;
  }

  const Output& output_of(const Subject& subject, bool as_sample = false) {
    const std::pair key(subject, as_sample);
    if (const auto known = outputs_.find(key); known != outputs_.end()) return known->second;
    const Result& result = passed(subject);
    return outputs_
        .emplace(key,
                 as_sample ? samples_.try_emplace(subject, result).first->second.text() : text_of(result))
        .first->second;
  }

  std::string excerpt(const Subject& subject, const Quote& quote) {
    std::string lines = output_of(subject, quote.sample).excerpt(quote);
    const Job& job = *passed(subject).job;
    if (quote.command) lines.insert(0, fmt::format("$ {}\n", typed_command(job, job.script.filename())));
    return lines;
  }

  Block source(const Subject& subject) const {
    const Probe& probe = *passed(subject).job->probe;
    const auto& script = evidence_.script(probe);
    if (!script || trim(*script).empty()) fail("{} is {}", probe.file, script ? "empty" : "not text");
    return code_block(*script, language_of(probe));
  }

  Content matrix(const std::vector<Subject>& subjects, const Quote& quote) const {
    const auto ran = std::ranges::find_if(subjects, [&](const Subject& subject) {
      return evidence_.result_of(subject).status == Status::pass;
    });
    const Result& first = passed(ran != subjects.end() ? *ran : subjects[0]);
    std::vector<const Result*> columns(subjects.size());
    std::ranges::transform(subjects, columns.begin(),
                           [&](const Subject& subject) { return &evidence_.result_of(subject); });
    std::vector<Result> narrowed;
    if (!quote.sections.empty()) {
      const Output whole(first.form.text);
      const auto titles = whole.section_titles(quote.sections);
      narrowed.reserve(columns.size());
      for (auto& column : columns) {
        narrowed.push_back({.job = column->job,
                            .status = column->status,
                            .message = column->message,
                            .form = {Output(column->form.text).sections_titled(titles)}});
        column = &narrowed.back();
      }
    }
    Matrix matrix = build_matrix(columns);
    if (!quote.others) matrix.remainders.clear();
    if (matrix.diverging.empty() && matrix.identical.empty() && matrix.remainders.empty()) {
      fail("the table would be empty, since the output has no rows");
    }
    return matrix_content(matrix, quote.rows, evidence_.lab().words);
  }

  const Block& runtimes_behind(const Article& article) {
    if (const auto known = runtimes_.find(&article); known != runtimes_.end()) return known->second;
    std::vector<Subject> subjects;
    for (const auto& region : article.regions)
      std::ranges::copy(evidence_.subjects_of(region), std::back_inserter(subjects));
    for (const auto& snippet : article.snippets)
      std::ranges::copy(evidence_.subjects_of(snippet), std::back_inserter(subjects));
    return runtimes_[&article] = runtimes(subjects);
  }

  Block runtimes(const std::vector<Subject>& subjects) const {
    std::set<const Runtime*> used;  // in the lab's order
    for (const Subject& subject : subjects) {
      if (subject.runtime == nullptr) continue;
      if (subject.probe == nullptr || evidence_.result_of(subject).status == Status::pass)
        used.insert(subject.runtime);
    }
    if (used.empty()) fail("the table would be empty, since every probe was skipped");
    Table table = {{heading("runtime"), heading("what ran")}};
    for (const auto* runtime : used) {
      const std::string what = describe(*runtime, evidence_.found_for(*runtime));
      table.push_back({phrase_of(runtime->name),
                       phrase_of(what, runtime->family != nullptr ? Style::prose : Style::code)});
    }
    return table_block(std::move(table));
  }

  Block index(const std::vector<Subject>& subjects) {
    Table table = {{heading("run it with"), heading("what it shows")}};
    for (const auto& [probe, runtime] : subjects) {
      const auto& script = evidence_.script(*probe);
      table.push_back(
          {phrase_of(command_for(*probe), Style::code), summary_phrase(script ? summary_of(*script) : "")});
    }
    return table_block(std::move(table));
  }

  std::string citation(const Runtime& runtime, const Quote& quote) {
    const std::string& file = quote.operands[0];
    const Facts& facts = *evidence_.found_for(runtime).facts;
    const auto [place, is_new] = library_.try_emplace({&runtime, file});
    if (is_new) {
      const fs::path library = facts.library.lexically_normal();
      const fs::path path = (library / file).lexically_normal();
      if (is_inside(path, library)) place->second = read_file_if_present(path);
    }
    if (!place->second)
      fail("the standard library of {} {} has no file {}", runtime.family->title, facts.release, file);
    return file + ":" + cited_lines(*place->second, quote);
  }

  const Evidence& evidence_;
  std::map<std::pair<Subject, bool>, Output> outputs_;
  std::map<Subject, Sample> samples_;
  std::map<const Article*, Block> runtimes_;
  std::map<std::pair<const Runtime*, std::string>, std::optional<std::string>> library_;
};

}  // namespace

std::vector<std::string> regenerate(const std::vector<Article>& articles, const Evidence& evidence) {
  std::map<const Article*, Filling> fillings;
  std::map<const Article*, std::size_t> sizes;
  Quoter quoter(evidence);
  const auto fill_snippet = [&](const Article& article, const Snippet& snippet) {
    fillings[&article].outputs.push_back(quoter.output_for(snippet));
  };
  const auto fill_region = [&](const Article& article, const Region& region) {
    std::size_t& size = sizes[&article];
    if (size > article_limit) return;
    Filling& filling = fillings[&article];
    size += least_size(filling.contents.emplace_back(quoter.content_of(article, region)));
    if (size > article_limit)
      fail("this takes the article past the limit of {} MiB; quote less", article_limit / mebibyte);
    if (region.quote.sample) filling.blurs[filling.contents.size() - 1] = quoter.blur_for(region);
  };
  for_each_part(articles, fill_snippet, fill_region);
  std::vector<std::string> texts(articles.size());
  std::ranges::transform(articles, texts.begin(),
                         [&](const Article& article) { return fill(article, fillings[&article]); });
  return texts;
}

}  // namespace labrun

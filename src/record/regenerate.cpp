#include "record/regenerate.hpp"

#include <algorithm>
#include <set>

#include "article/markdown.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "record/description.hpp"
#include "record/excerpt.hpp"
#include "report/matrix_view.hpp"

namespace labrun {
namespace {

using Kind = Quote::Kind;
using Table = std::vector<std::vector<std::string>>;

std::string one_line(std::string_view text) {
  return markdown_text(replace_all(printable(text), "\n", " "));
}

// Code has no escapes, so text that could end it, or its table cell, or pass for a marker is not set as code.
std::string code_span(std::string_view text) {
  const bool is_plain = text.find_first_of("`|<\n") == std::string_view::npos && printable(text) == text;
  return is_plain && !text.empty() ? fmt::format("`{}`", text) : one_line(text);
}

// Text in which pairs of backticks mark code, and nothing else is markup.
std::string prose(std::string_view text) {
  if (std::ranges::count(text, '`') % 2 != 0 || contains(text, "``")) return markdown_text(text);
  std::string markdown;
  while (!text.empty()) {
    markdown += markdown_text(take_until(text, '`'));
    markdown += code_span(take_until(text, '`'));
  }
  return markdown;
}

// Writes the Markdown of one region after another.
class Writer {
 public:
  explicit Writer(const Evidence& evidence) : evidence_(evidence) {}

  std::string content_of(const Article& article, const Region& region) {
    const Quote& quote = region.quote;
    const auto& subjects = evidence_.subjects_of(region);
    switch (quote.kind) {
      case Kind::output:
        return markdown_block(excerpt_of(output_of(subjects[0]), quote));
      case Kind::value:
        return markdown_text(value_in(output_of(subjects[0]), quote));
      case Kind::source:
        return source(subjects[0]);
      case Kind::matrix:
        return matrix(subjects, quote);
      case Kind::runtimes:
        return runtimes(subjects.empty() ? subjects_in(article) : subjects);
      case Kind::index:
        return index(subjects);
      case Kind::cite:
        break;
    }
    return citation(*subjects[0].runtime, quote);
  }

 private:
  const Result& passed(const Subject& subject) const {
    const Result& result = evidence_.result_of(subject);
    if (result.status != Status::pass)
      fail("{} was skipped on {}: {}", subject.probe->id, subject.runtime->name, result.message);
    return result;
  }

  const std::string& output_of(const Subject& subject) {
    const NormalForm& form = passed(subject).form;
    if (form.versions.empty()) return form.text;
    const auto [place, is_new] = restored_.try_emplace(subject);
    if (is_new) place->second = restore_versions(form.text, form.versions);
    return place->second;
  }

  std::string source(const Subject& subject) const {
    const Probe& probe = *passed(subject).job->probe;
    const auto& script = evidence_.script(probe);
    if (!script || trim(*script).empty()) fail("{} is {}", probe.file, script ? "empty" : "not text");
    return markdown_block(*script, language_of(probe));
  }

  std::string matrix(const std::vector<Subject>& subjects, const Quote& quote) const {
    const auto ran = std::ranges::find_if(subjects, [&](const Subject& subject) {
      return evidence_.result_of(subject).status == Status::pass;
    });
    const Result& first = passed(ran != subjects.end() ? *ran : subjects[0]);
    std::vector<const Result*> columns(subjects.size());
    std::ranges::transform(subjects, columns.begin(),
                           [&](const Subject& subject) { return &evidence_.result_of(subject); });
    std::vector<Result> narrowed;
    if (!quote.sections.empty()) {
      const auto titles = section_titles(first.form.text, quote.sections);
      narrowed.reserve(columns.size());
      for (auto& column : columns) {
        narrowed.push_back({.job = column->job,
                            .status = column->status,
                            .message = column->message,
                            .form = {sections_titled(column->form.text, titles)}});
        column = &narrowed.back();
      }
    }
    Matrix matrix = build_matrix(columns);
    if (!quote.others) matrix.remainders.clear();
    if (matrix.diverging.empty() && matrix.identical.empty() && matrix.remainders.empty()) {
      fail("the table would be empty, since the output has no rows");
    }
    return matrix_markdown(matrix, quote.rows);
  }

  std::vector<Subject> subjects_in(const Article& article) const {
    std::vector<Subject> subjects;
    for (const auto& region : article.regions)
      std::ranges::copy(evidence_.subjects_of(region), std::back_inserter(subjects));
    return subjects;
  }

  std::string runtimes(const std::vector<Subject>& subjects) const {
    std::set<const Runtime*> used;  // in the lab's order
    for (const Subject& subject : subjects) {
      if (subject.runtime == nullptr) continue;
      if (subject.probe == nullptr || evidence_.result_of(subject).status == Status::pass)
        used.insert(subject.runtime);
    }
    if (used.empty()) fail("the table would be empty, since every probe was skipped");
    Table table = {{"Runtime", "What ran"}};
    for (const auto* runtime : used) {
      const std::string what = describe(*runtime, evidence_.installation_of(*runtime));
      table.push_back({one_line(runtime->name), runtime->is_python ? one_line(what) : code_span(what)});
    }
    return markdown_table(table);
  }

  std::string index(const std::vector<Subject>& subjects) {
    Table table = {{"Run it with", "What it shows"}};
    for (const auto& [probe, runtime] : subjects) {
      const auto& script = evidence_.script(*probe);
      table.push_back({code_span(command_for(*probe)), script ? prose(summary_of(*script)) : ""});
    }
    return markdown_table(table);
  }

  std::string citation(const Runtime& runtime, const Quote& quote) {
    const std::string& file = quote.operands[0];
    const Interpreter& python = *evidence_.installation_of(runtime).python;
    const auto [place, is_new] = library_.try_emplace({&runtime, file});
    if (is_new) {
      const fs::path library = python.stdlib.lexically_normal();
      const fs::path path = (library / file).lexically_normal();
      if (is_inside(path, library)) place->second = read_file_if_present(path);
    }
    if (!place->second) fail("the standard library of Python {} has no file {}", python.release, file);
    return code_span(file + ":" + cited_lines(*place->second, quote));
  }

  const Evidence& evidence_;
  std::map<Subject, std::string> restored_;
  std::map<std::pair<const Runtime*, std::string>, std::optional<std::string>> library_;
};

}  // namespace

std::vector<std::string> regenerate(const std::vector<Article>& articles, const Evidence& evidence) {
  struct Contents {
    std::vector<std::string> pieces;
    std::size_t size = 0;
  };
  std::map<const Article*, Contents> contents;
  Writer writer(evidence);
  for_each_region(articles, [&](const Article& article, const Region& region) {
    auto& [pieces, size] = contents[&article];
    if (size > article_limit) return;
    size += pieces.emplace_back(writer.content_of(article, region)).size();
    if (size > article_limit)
      fail("this takes the article past the limit of {} MiB; quote less", article_limit / mebibyte);
  });
  std::vector<std::string> texts(articles.size());
  std::ranges::transform(articles, texts.begin(), [&](const Article& article) {
    return fill_regions(article, contents[&article].pieces);
  });
  return texts;
}

}  // namespace labrun

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "article/article.hpp"
#include "engine/check.hpp"
#include "record/subjects.hpp"

namespace labrun {

// The output with the true version in place of its placeholder.
std::string text_of(const Result& result);

// Calls one function for every snippet and the other for every region. Then, if they threw for any, throws
// once, with the place of each.
void for_each_part(const std::vector<Article>& articles,
                   const std::function<void(const Article&, const Snippet&)>& visit_snippet,
                   const std::function<void(const Article&, const Region&)>& visit_region);

// The runs behind some articles, each made once however many regions quote it. It points into the lab and
// the articles.
class Evidence {
 public:
  enum class Scope { quoted_probes, whole_lab };

  // Runs nothing yet. Throws if a region names what the lab lacks, or a snippet is not one of its probes.
  Evidence(const Lab& lab, const std::vector<Article>& articles, Scope scope);
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  // Throws, before any probe has run, if a runtime that is needed is missing.
  void gather(const RunOptions& run);

  const Lab& lab() const { return lab_; }
  const std::vector<Job>& jobs() const { return jobs_; }
  const std::vector<Result>& results() const { return results_; }

  // A line for each run that did not pass, with the first place that quotes it in each article.
  std::string objections() const;

  const std::vector<Subject>& subjects_of(const Region& region) const { return subjects_.at(&region); }
  const std::vector<Subject>& subjects_of(const Snippet& snippet) const { return snippets_.at(&snippet); }
  const Result& result_of(const Subject& subject) const { return results_[places_.at(subject)]; }
  const Found& found_for(const Runtime& runtime) const { return found_.at(&runtime); }

  // As it was run.
  const std::optional<std::string>& script(const Probe& probe) const { return scripts_.at(&probe); }

 private:
  void plan(const std::vector<Subject>& subjects);
  void require_runtimes();
  void check(const RunOptions& run);

  const Lab& lab_;
  const std::vector<Article>& articles_;
  std::map<const Region*, std::vector<Subject>> subjects_;
  std::map<const Snippet*, std::vector<Subject>> snippets_;  // one, or one for each case
  std::set<Subject> sampled_;
  std::map<const Runtime*, Found> found_;
  std::map<const Probe*, std::optional<std::string>> scripts_;
  std::map<Subject, std::size_t> places_;  // among the jobs and the results
  std::vector<Job> jobs_;
  std::vector<Result> results_;
};

}  // namespace labrun

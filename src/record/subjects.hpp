// What the regions and snippets of an article rest on.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "article/article.hpp"
#include "lab/lab.hpp"

namespace labrun {

// A probe's run, or with no probe a runtime's library, or with no runtime a script.
struct Subject {
  const Probe* probe;
  const Runtime* runtime;

  auto operator<=>(const Subject&) const = default;
};

// It points into the lab and the article. Each function throws if the lab lacks what is named.
class SubjectFinder {
 public:
  SubjectFinder(const Lab& lab, const Article& article);

  std::vector<Subject> of(const Quote& quote) const;

  // One, or one for each case.
  std::vector<Subject> of(const Snippet& snippet) const;

 private:
  std::vector<const Probe*> select(std::vector<std::string> selectors) const;

  const Lab& lab_;
  const Article& article_;
  std::map<std::string, std::string> snippet_ids_;  // by name
  bool runs_anything_;
};

// Each probe on each of its runtimes.
std::vector<Subject> every_run(const Lab& lab);

}  // namespace labrun

// The lab as the site tells of it. The pages and data.json are two views of this.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/matrix.hpp"
#include "record/evidence.hpp"

namespace labrun {

// Content by path, relative to the site's folder.
using SiteFiles = std::map<std::string, std::string>;

// It points into the evidence. Its text is printable, except for the paths of pages.
struct Site {
  struct RuntimeEntry {
    std::string name;
    std::string version;
    std::string description;
  };

  struct Run {
    const Result* result;
    std::string output;  // with the true version
  };

  struct ProbeEntry {
    const Probe* probe;
    std::string page;
    std::string file;  // relative to the lab
    std::string summary;
    std::string script;  // empty for a binary file
    std::vector<Run> runs;
    Matrix matrix;
    std::vector<std::size_t> records;  // those that quote it

    bool diverges() const { return !matrix.diverging.empty() || !matrix.remainders.empty(); }
  };

  struct RecordEntry {
    std::string page;
    std::string file;
    std::string title;
    std::string markdown;
    std::string html;
    std::vector<const Probe*> probes;
  };

  std::string title;
  std::vector<RuntimeEntry> runtimes;
  std::vector<ProbeEntry> probes;
  std::vector<RecordEntry> records;
  SiteFiles images;
};

std::string page_of(const Probe& probe);

// From evidence on the whole lab in which nothing failed, and the articles' regenerated texts.
Site build_site(std::string title, const Evidence& evidence, const std::vector<Article>& articles,
                const std::vector<std::string>& texts);

// docs/records.md describes its fields.
std::string site_json(const Site& site);

// The pages and their style sheet.
SiteFiles site_pages(const Site& site);

}  // namespace labrun

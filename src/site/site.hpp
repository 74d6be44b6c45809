// The lab as the site tells of it. The pages and data.json are two views of this.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/matrix.hpp"
#include "record/evidence.hpp"
#include "site/anchors.hpp"
#include "site/words.hpp"

namespace labrun {

// Content by path, relative to the site's folder.
using SiteFiles = std::map<std::string, std::string>;

// It points into the evidence. Its text is printable, except for the paths of pages and files.
struct Site {
  struct RuntimeEntry {
    std::string name;
    std::string version;
    std::string description;
  };

  // A text that passed, with every runtime that gave it.
  struct Output {
    std::vector<const Result*> results;  // in the lab's order
    const Result* shown = nullptr;       // the primary's, if that is one of them
    std::string anchor;
    std::vector<Anchor> sections;
  };

  struct ProbeEntry {
    const Probe* probe;
    std::string page;
    std::string file;    // relative to the lab
    std::string folder;  // as a heading: that of its id, or else the probes folder
    std::string summary;
    std::string script;  // empty for a binary file
    std::vector<const Result*> results;
    std::vector<Output> outputs;       // in the order of their first runtimes
    Matrix matrix;                     // of the results that passed
    std::vector<std::string> imports;  // the files of helpers and of other probes, relative to the lab
    std::vector<std::size_t> records;  // those that quote it

    // The page's own parts. A section of the output that has the same name comes first.
    std::string differences_anchor;
    std::string output_anchor;
    std::string script_anchor;

    bool differs() const { return outputs.size() > 1; }

    // Null unless the result passed.
    const Output* output_of(const Result& result) const;
  };

  struct HelperEntry {
    std::string script;
    std::vector<std::size_t> probes;  // those that import it
  };

  // Probes of one name, in different folders.
  struct Namesakes {
    std::string page;
    std::vector<std::size_t> probes;
  };

  struct RecordEntry {
    std::string page;
    std::string file;
    std::string title;
    std::string markdown;  // without the author's comments; empty for another format
    std::string html;
    std::vector<Anchor> headings;
    std::vector<std::size_t> probes;  // those that it quotes
  };

  const Lab& lab;
  Words words;
  std::string title;
  std::vector<RuntimeEntry> runtimes;
  std::vector<ProbeEntry> probes;              // as in the lab
  std::map<std::string, HelperEntry> helpers;  // by file
  std::map<std::string, Namesakes> namesakes;  // by name
  std::vector<RecordEntry> records;
  std::map<std::string, std::string> pages;  // of the lab's files
  SiteFiles images;

  // The address of a file of the lab in its repository. Empty if the lab names none.
  std::string source_of(std::string_view file) const;
};

// From evidence on the whole lab in which nothing failed, and the articles' regenerated texts.
Site build_site(std::string title, const Evidence& evidence, const std::vector<Article>& articles,
                const std::vector<std::string>& texts);

// docs/site.md describes its fields.
std::string data_json(const Site& site);

// The pages and their style sheet.
SiteFiles site_pages(const Site& site);

}  // namespace labrun

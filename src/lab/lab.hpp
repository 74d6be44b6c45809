#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "lab/settings.hpp"
#include "runtime/runtime.hpp"

namespace labrun {

// The script of a probe that is a code block of an article.
struct SnippetSource {
  std::string text;
  std::string article;  // relative to the lab
  std::size_t line = 0;
  std::string starts_after;  // if a line of the output ends with this, the output begins after that line
  std::vector<std::string> places;  // "records/a.md:14", for each line of the text
  std::vector<fs::path> sources;    // the files that it was made from
};

// A file to run, or one case of it, with everything that lab.json says about it.
struct Probe {
  std::string id;       // `<file id>+<case>` for a case
  std::string file_id;  // what {id} expands to
  std::string file;     // relative to the probes folder
  std::shared_ptr<const Settings> settings;
  std::vector<const Runtime*> runtimes;  // in the lab's order; never empty
  const Runtime* primary = nullptr;      // the one of them that owns the shared golden
  std::map<const Runtime*, std::shared_ptr<const Settings>> own_settings;  // where an ID@RUNTIME entry holds
  std::shared_ptr<const SnippetSource> snippet;  // if set, `file` names no file but tells its language

  const Settings& settings_on(const Runtime& runtime) const;
};

// A folder of probes, goldens and settings, read once and then left unchanged. Probes point into it, so it
// can be moved but not copied.
struct Lab {
  fs::path root;  // absolute, with no symlinks
  fs::path probes_dir;
  fs::path expected_dir;
  std::vector<Runtime> runtimes;
  std::vector<Probe> probes;                 // sorted by id
  std::vector<std::string> untaken;          // files that no runtime takes, relative to the probes folder
  std::vector<std::string> records;          // globs, relative to the root
  std::map<std::string, std::string> words;  // in place of labrun's own, in tables and pages
  std::string repository;  // the address to which a file's path in the lab is appended; may be empty
  std::unique_ptr<const JsonNode> json;
  bool is_loose = false;  // it only stands for the files that were named with --on, and has no goldens

  // The name of a golden is the probe's id or its file, and then this ending.
  bool goldens_named_by_file = false;
  std::string golden_ending = ".txt";

  // For a snippet, its article.
  fs::path path_of(const Probe& probe) const {
    return probe.snippet ? root / probe.snippet->article : probes_dir / probe.file;
  }
  std::string_view golden_suffix() const {
    return std::string_view(golden_ending).substr(golden_ending.rfind('.'));
  }
  std::string relative(const fs::path& path) const;

  // Null if there is none.
  const Probe* find_probe(std::string_view id) const;
  const Runtime* find_runtime(std::string_view name) const;

  // Throws, with a suggestion, if there is none.
  const Runtime& runtime_named(std::string_view name) const;

  std::vector<std::string> probe_ids() const;
  std::vector<std::string> runtime_names() const;
};

// The nearest folder, from this one upward, with a lab.json or a probes folder.
std::optional<fs::path> find_lab(const fs::path& start);

// Throws if the lab is not sound, naming the cause and the place.
Lab load_lab(const fs::path& root);

// As it would be with this text in its lab.json.
Lab load_lab(const fs::path& root, const std::optional<std::string>& settings);

// The bytes of a lab's lab.json; nothing if it has none.
std::optional<std::string> read_settings(const fs::path& root);

// The top-level keys of lab.json.
std::vector<std::string> lab_keys();

}  // namespace labrun

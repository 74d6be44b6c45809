#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "lab/runtime.hpp"
#include "lab/settings.hpp"

namespace labrun {

// A file to run, or one case of it, with everything that lab.json says about it.
struct Probe {
  std::string id;       // `<file id>+<case>` for a case
  std::string file_id;  // what {id} expands to
  std::string file;     // relative to the probes folder
  std::shared_ptr<const Settings> settings;
  std::vector<const Runtime*> runtimes;  // in the lab's order; never empty
  const Runtime* primary = nullptr;      // the one of them that owns the shared golden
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

  // Python takes bytecode for current if its source has the same size and was saved in the same second.
  // True if some bytecode among the probes would be taken for current although its source has changed.
  bool has_outdated_bytecode = false;

  fs::path path_of(const Probe& probe) const { return probes_dir / probe.file; }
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

// The top-level keys of lab.json.
std::vector<std::string> lab_keys();

}  // namespace labrun

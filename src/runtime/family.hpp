// All that is particular to a language is a row of one table.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "runtime/facts.hpp"

namespace labrun {

// What a family is told about the lab, and about one job in it.
struct LabView {
  fs::path root;
  fs::path probes_dir;
  std::function<bool(const fs::path& file)> is_probe;
  bool is_loose = false;  // the folders are no lab's, and may hold anything
};

struct JobView {
  const fs::path& script;
  const Facts* facts;  // null if the job's runtime is not of this family
  bool whole_lines;    // the setting
};

// Changes a job's variables. It may remember what it found out about the lab. Throws if the job cannot be run
// soundly.
using Adapter = std::function<void(const JobView&, Variables&)>;

// Where a version manager or a distribution keeps programs.
struct Shelf {
  const char* variable;      // names the root, if it is set; may be null
  std::string_view root;     // otherwise; it may start with ~/ or {data}/
  std::string_view folders;  // below the root; one of its names may end in a *
};

// A row needs the fields up to `question`, and `command` or `build`.
struct Family {
  std::string_view name;                   // its key in lab.json
  std::string_view title;                  // in messages
  std::vector<std::string_view> programs;  // the names that it is started by, the usual one first
  std::vector<std::string_view> files;     // globs of the probes that it takes unless told
  std::size_t series_parts = 2;            // 2 where 3.13 is a series, 1 where 22 is
  std::vector<std::string> conda;          // its package there, then others: "gcc", "gxx<14 before 18"

  // A command, with {program}, that prints a line of these, with tabs between them: "labrun-answer", the real
  // program, the release, 1 if it is the standard build, the prefix, the library, any folders of packages.
  std::vector<std::string> question;

  // For a program that cannot be made to print that line.
  std::optional<Facts> (*read_reply)(const fs::path& program, std::string_view output) = nullptr;

  // The arguments that run a probe, or else those that build it. {flags} stands for the runtime's.
  std::vector<std::string> command;
  std::vector<std::string> build;

  // Adds what depends on the installation or the file to the words of `build`, of which the first is the
  // program.
  void (*adapt_build)(const Facts& facts, const fs::path& script, std::vector<std::string>& words) = nullptr;

  std::string_view numbered_program;  // as distributions name it, with {} for the series
  std::vector<Shelf> shelves;         // beside those of conda, asdf and mise
  std::string_view shim;              // a manager's program, to which it links others in its own folder
  bool uv_installs = false;

  // What makes its output repeatable. {cache} is a folder that outlasts the job.
  Variables environment;
  std::vector<std::string_view> masks;  // on for its probes, unless a setting says otherwise

  // Changes what must make no difference, for attempts after the first. A program that prints `rejection`
  // could not take that, and is then varied `gently`.
  void (*vary)(int variation, bool gently, Variables& variables) = nullptr;
  std::string_view rejection;

  Adapter (*adapter_for)(const LabView& lab) = nullptr;

  // Its environment, variations and adapter hold for the probes of other runtimes too.
  bool reaches_every_probe = false;

  // A pattern for a source that starts threads, whose lines the `whole_lines` setting keeps from tearing.
  std::string_view starts_threads;

  // For packages that conda has no record of.
  std::optional<std::string> (*package_version)(const Facts& facts, std::string_view name) = nullptr;

  // Arguments that finish an install.
  std::vector<std::string> (*finishing_step)(const Facts& facts) = nullptr;

  Version series_of(const Version& version) const { return version.start(series_parts); }
};

std::span<const Family> all_families();
std::vector<std::string> family_names();

// Null if there is none.
const Family* find_family(std::string_view name);

// Keeps a file that an adapter has the runtime load, and returns the folder that holds it and nothing else.
fs::path folder_with_file(std::string_view folder, std::string_view name, std::string_view content);

// Adds a folder to a variable that lists them as PATH does. Throws if no such list can name it.
void add_to_search_path(Variables& variables, const std::string& name, const fs::path& folder, bool first);

}  // namespace labrun

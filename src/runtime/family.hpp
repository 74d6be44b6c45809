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
};

struct JobView {
  const fs::path& script;
  const Facts* facts;  // null if the job's runtime is not of this family
  bool whole_lines;    // the setting
};

// Changes a job's variables. It may remember what it found out about the lab. Throws if the job cannot be run
// soundly.
using Adapter = std::function<void(const JobView&, Variables&)>;

struct Family {
  std::string_view name;                   // its key in lab.json
  std::string_view title;                  // in messages
  std::vector<std::string_view> programs;  // the names that it is started by, the usual one first
  std::vector<std::string_view> files;     // globs of the probes that it takes unless told
  std::vector<std::string> question;       // arguments that make it print what `read_answer` takes

  // What makes its output repeatable. Every probe gets this, since any may start such a program.
  Variables environment;

  // Changes what must make no difference, for attempts after the first. A program that prints `rejection`
  // could not take that, and is then varied `gently`.
  void (*vary)(int variation, bool gently, Variables& variables);
  std::string_view rejection;

  Adapter (*adapter_for)(const LabView& lab);

  // A pattern for a source that starts threads, whose lines the `whole_lines` setting keeps from tearing.
  std::string_view starts_threads;

  bool (*has_package)(const Facts& facts, std::string_view requirement);

  // Arguments that finish an install.
  std::vector<std::string> (*finishing_step)(const Facts& facts);
};

std::span<const Family> all_families();

// Null if there is none.
const Family* find_family(std::string_view name);

}  // namespace labrun

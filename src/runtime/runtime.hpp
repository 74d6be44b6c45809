#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/regex.hpp"
#include "runtime/family.hpp"
#include "runtime/version.hpp"

namespace labrun {

struct Package {
  std::string name;
  std::string version;  // empty if any will do

  static Package parse(std::string_view text);  // `name` or `name==version`
  std::string text() const { return version.empty() ? name : name + "==" + version; }
};

enum class InstallerKind { any, conda, uv };

// A way to run probes, as the lab declares it. Whether this machine has it is for a Finder to say.
struct Runtime {
  std::string name;
  std::string place;  // in lab.json; empty for the built-in ones

  const Family* family = nullptr;  // null for a bare command
  std::optional<Version> version;  // whichever is on PATH will do if there is none
  fs::path path;
  std::vector<Package> packages;
  InstallerKind installer = InstallerKind::any;

  std::vector<std::string> command;
  std::vector<std::string> build;  // makes {out} of {file}
  std::vector<std::string> flags;  // in place of the word {flags} in a family's own command or build
  Variables env;
  std::vector<std::string> version_command;
  std::vector<std::string> prepare;
  std::vector<Regex> files;  // none: every executable file that no other runtime takes

  bool obeys_first_line = false;  // a script that has a #! line runs on the program named there

  bool is_installable() const { return version && path.empty(); }
  bool has_version() const { return family != nullptr || !version_command.empty(); }

  // As lab.json names the program that a Finder looks for.
  std::string program() const;

  // "Python 3.13.7 with trio==0.33.0", for one of a family.
  std::string wanted() const;

  // The same but for one version, and so one that labrun can install.
  Runtime at_release(const Version& release) const;
  Runtime with_package(const Package& package) const;
};

// This version of the family, or else whichever is on PATH.
Runtime runtime_of(const Family& family, std::optional<Version> version);

// For a lab that declares none.
std::vector<Runtime> built_in_runtimes();

// Each as `name` or `name==version`.
std::vector<std::string> texts_of(const std::vector<Package>& packages);

}  // namespace labrun

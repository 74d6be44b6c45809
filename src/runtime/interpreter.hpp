#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "runtime/version.hpp"

namespace labrun {

// What a Python says about itself.
struct Interpreter {
  fs::path executable;  // behind a version manager's shim, the real one
  std::string release;  // "3.13.7", "3.15.0rc1"
  Version version;
  bool is_standard = false;  // CPython with the GIL: what a pinned version stands for
  fs::path stdlib;
  std::vector<fs::path> site_folders;

  bool has_package(std::string_view requirement) const;
};

bool is_shim(const fs::path& program);

// Asks interpreters about themselves, and remembers the answers on disk for as long as their files stay
// the same.
class InterpreterCache {
 public:
  InterpreterCache();

  // In parallel. An entry is empty where the program is no working Python 3.
  std::vector<std::optional<Interpreter>> ask(const std::vector<fs::path>& programs);

 private:
  fs::path file_;
  std::map<std::string, std::string> answers_;  // the program's path -> its stamp, a tab, its answer
};

}  // namespace labrun

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/environment.hpp"
#include "runtime/version.hpp"

namespace labrun {

struct Family;

// What a family's program says about itself.
struct Facts {
  fs::path executable;  // behind a version manager's shim, the real one
  std::string release;  // "3.13.7", "3.15.0rc1"
  Version version;
  bool is_standard = false;  // the usual implementation and build, which is what a pinned version stands for
  fs::path prefix;
  fs::path library;  // the standard one
  std::vector<fs::path> package_folders;

  bool is_final() const { return release.find_first_not_of("0123456789.+") == std::string::npos; }
};

// Whether it is a version manager's program, which chooses the real one each time.
bool is_shim(const Family& family, const fs::path& program);

// Nothing if the program does not have that package.
std::optional<std::string> package_version(const Family& family, const fs::path& program, const Facts& facts,
                                           std::string_view name);

// Asks programs about themselves, and remembers the answers on disk for as long as their files and their
// environment stay the same.
class FactsCache {
 public:
  // Version managers choose by the folder that they are asked in.
  explicit FactsCache(fs::path folder);

  // In parallel, with the variables that probes will have. A shim is bypassed. An entry is empty where the
  // program does not answer.
  std::vector<std::optional<Facts>> ask(const Family& family, const std::vector<fs::path>& programs,
                                        const Variables& variables);

 private:
  std::vector<std::optional<Facts>> ask_directly(const Family& family, const std::vector<fs::path>& programs,
                                                 const Variables& variables);
  void save() const;

  fs::path folder_;
  fs::path file_;
  std::map<std::string, std::string>
      answers_;  // the program and its environment's hash -> a stamp and the answer
};

}  // namespace labrun

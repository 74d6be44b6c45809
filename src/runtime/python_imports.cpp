#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "runtime/python.hpp"

namespace labrun {
namespace {

// Python takes bytecode for current if its source has the same size and was saved in the same second.
bool is_outdated_bytecode(const fs::path& bytecode) {
  const std::string name = bytecode.filename();
  const fs::path source = bytecode.parent_path().parent_path() / (name.substr(0, name.find('.')) + ".py");
  struct stat compiled{};
  struct stat saved{};
  if (::stat(bytecode.c_str(), &compiled) != 0 || ::stat(source.c_str(), &saved) != 0 ||
      std::pair(saved.st_ctim.tv_sec, saved.st_ctim.tv_nsec) <
          std::pair(compiled.st_mtim.tv_sec, compiled.st_mtim.tv_nsec)) {
    return false;
  }
  const std::string content = read_file_or_empty(bytecode);
  std::uint32_t stamp = 0;  // PEP 552: the third word is the source's time of saving
  if (content.size() >= 16) std::memcpy(&stamp, content.data() + 8, sizeof stamp);
  return stamp == static_cast<std::uint32_t>(saved.st_mtime);
}

// In a folder that is no lab's, which may be a whole home, it looks only at modules and at packages' first
// level.
bool holds_outdated_bytecode(const fs::path& top, bool is_loose) {
  std::set<fs::path> linked;
  for (std::deque<fs::path> unvisited = {top}; !unvisited.empty(); unvisited.pop_front()) {
    std::error_code error;
    for (fs::directory_iterator entry(unvisited.front(), error), end; !error && entry != end;
         entry.increment(error)) {
      const std::string_view name = name_in(entry->path().native());
      std::error_code ignored;
      if (name.starts_with('.') || !entry->is_directory(ignored)) continue;
      if (name == "__pycache__") {
        if (std::ranges::any_of(list_folder(*entry), is_outdated_bytecode)) return true;
      } else if ((!is_loose || unvisited.front() == top) && !generated_folder(*entry) &&
                 (!entry->is_symlink(ignored) || linked.insert(fs::canonical(*entry, ignored)).second)) {
        unvisited.push_back(*entry);
      }
    }
  }
  return false;
}

// Unbuffered, `print` writes its text and its line end apart, and another thread can come between them.
constexpr std::string_view whole_lines_module = R"(import os, sys
for stream in sys.stdout, sys.stderr:
    stream.reconfigure(line_buffering=True, write_through=False)
sys.path.remove(os.path.dirname(__file__))
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
)";

class Imports {
 public:
  explicit Imports(LabView lab) : lab_(std::move(lab)) {}

  void adapt(const JobView& job, Variables& variables) {
    // This hides the standard library's bytecode as well and makes starts slow, so it is not the rule.
    if (meets_outdated_bytecode(job, variables)) variables.try_emplace("PYTHONPYCACHEPREFIX", "/dev/null");
    if (job.facts != nullptr) put_libraries_first(job, variables);
    if (job.whole_lines) add_to_search_path(variables, "PYTHONPATH", whole_lines_folder(), true);
  }

 private:
  bool meets_outdated_bytecode(const JobView& job, const Variables& variables) {
    const auto in = [&](const std::string& folder) {
      const auto [known, is_new] = outdated_.try_emplace(folder);
      if (is_new) known->second = holds_outdated_bytecode(folder, lab_.is_loose);
      return known->second;
    };
    const auto path = variables.find("PYTHONPATH");
    // A script may add any folder of its lab to sys.path.
    return in(lab_.probes_dir) || (job.script.native().ends_with(".py") && in(lab_.root)) ||
           (path != variables.end() && std::ranges::any_of(search_folders(path->second), in));
  }

  static std::vector<fs::path> libraries_of(const Facts& facts) {
    std::vector<fs::path> folders = {facts.library, facts.library / "lib-dynload"};
    folders.insert(folders.end(), facts.package_folders.begin(), facts.package_folders.end());
    return folders;
  }

  // Empty if no probe in the folder has the name of a library's module.
  const fs::path& shadow_in(const fs::path& folder, const Facts& facts) {
    const auto [known, is_new] = shadows_.try_emplace({folder, facts.executable});
    if (!is_new) return known->second;
    auto& modules = modules_[facts.executable];
    for (const auto& library : modules.empty() ? libraries_of(facts) : std::vector<fs::path>()) {
      for (const auto& entry : list_folder(library)) {
        std::string_view name = name_in(entry.native());
        modules.insert(fmt::format("{}.py", take_until(name, '.')));
      }
    }
    for (const auto& file : list_folder(folder)) {
      if (modules.contains(file.filename()) && lab_.is_probe(file)) return known->second = file;
    }
    return known->second;
  }

  // Python looks in the script's folder first, where a probe called signal.py would stand in for that module.
  void put_libraries_first(const JobView& job, Variables& variables) {
    const fs::path folder = job.script.parent_path();
    const fs::path& shadow = shadow_in(folder, *job.facts);
    if (shadow.empty()) return;
    if (job.facts->version < Version{{3, 11}}) {
      fail("on Python {}, probes would import {} in place of the module of that name; rename it",
           job.facts->release, shadow.string());
    }
    variables["PYTHONSAFEPATH"] = "1";
    for (const auto& library : libraries_of(*job.facts))
      add_to_search_path(variables, "PYTHONPATH", library, false);
    add_to_search_path(variables, "PYTHONPATH", folder, false);
  }

  const fs::path& whole_lines_folder() {
    if (whole_lines_.empty())
      whole_lines_ = folder_with_file("whole-lines", "sitecustomize.py", whole_lines_module);
    return whole_lines_;
  }

  LabView lab_;
  std::map<std::string, bool> outdated_;
  std::map<fs::path, std::set<std::string>> modules_;
  std::map<std::pair<fs::path, fs::path>, fs::path> shadows_;
  fs::path whole_lines_;
};

}  // namespace

Adapter python_imports_for(const LabView& lab) {
  return [imports = std::make_shared<Imports>(lab)](const JobView& job, Variables& variables) {
    imports->adapt(job, variables);
  };
}

}  // namespace labrun

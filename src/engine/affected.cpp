#include "engine/affected.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/walk.hpp"
#include "golden/goldens.hpp"
#include "lab/articles.hpp"
#include "process/watcher.hpp"

namespace labrun {
namespace {

// One probe may import or source another, which it can hardly do without naming it.
void add_probes_naming(std::set<std::string> names, const Lab& lab, std::set<std::string>& ids) {
  for (std::set<std::string> next; !names.empty(); names = std::exchange(next, {})) {
    std::vector<std::string> quoted;
    quoted.reserve(names.size());
    for (const auto& name : names) quoted.push_back(Regex::quote(name));
    const Regex mention(R"((?:^|\W)(?:)" + join(quoted, "|") + R"()(?:\W|$))");
    for (const auto& probe : lab.probes) {
      if (ids.contains(probe.id) ||
          !mention.found_in(probe.snippet ? probe.snippet->text : read_file_or_empty(lab.path_of(probe))))
        continue;
      ids.insert(probe.id);
      next.emplace(name_in(probe.file_id));
    }
  }
}

}  // namespace

Dependencies::Dependencies(const Lab& lab) {
  for (const auto& article : find_articles(lab, EmptyGlob::allowed)) users_of(article);
  for (const auto& probe : lab.probes) {
    if (probe.snippet) {
      snippets_[probe.id] = probe.snippet->text;
      for (const auto& source : probe.snippet->sources) users_of(lab.root / source);
    } else {
      users_of(lab.path_of(probe)).insert(probe.id);
      scripts_[real_folders_[lab.path_of(probe).parent_path()] / name_in(probe.file)] =
          name_in(probe.file_id);
    }
    users_of(golden_path(lab, probe)).insert(probe.id);
    for (const auto* runtime : probe.runtimes) {
      const Settings& settings = probe.settings_on(*runtime);
      users_of(golden_path(lab, probe, runtime)).insert(probe.id);
      if (!settings.input.empty()) users_of(lab.root / settings.input).insert(probe.id);
      for (const auto& file : settings.copy) {
        users_of(lab.root / file).insert(probe.id);
        copiers_[real_name(lab.root / file)].insert(probe.id);
      }
      if (settings.copies_folder) copiers_[real_name(lab.path_of(probe)).parent_path()].insert(probe.id);
    }
  }
}

// A link is known by the name of what it leads to. Its own then counts as a file of unknown use.
Dependencies::Ids& Dependencies::users_of(const fs::path& file) {
  const auto [folder, is_new] = real_folders_.try_emplace(file.parent_path());
  if (is_new) folder->second = real_name(file).parent_path();
  std::error_code ignored;
  return users_[fs::is_symlink(file, ignored) ? fs::weakly_canonical(file, ignored)
                                              : folder->second / file.filename()];
}

std::vector<fs::path> Dependencies::files() const {
  std::vector<fs::path> files;
  files.reserve(users_.size());
  for (const auto& [file, ids] : users_) files.push_back(file);
  return files;
}

void Dependencies::add_users(const fs::path& file, Ids& ids) const {
  if (const auto found = users_.find(file); found != users_.end())
    ids.insert(found->second.begin(), found->second.end());
  for (const auto& [folder, copiers] : copiers_) {
    if (is_inside(file, folder)) ids.insert(copiers.begin(), copiers.end());
  }
}

bool Dependencies::knows(const fs::path& file) const {
  return users_.contains(file);
}

std::vector<const Probe*> Dependencies::affected(const Lab& lab, std::vector<const Probe*> probes,
                                                 const std::set<fs::path>& changed,
                                                 const Dependencies& before) const {
  Ids ids;
  std::set<std::string> names;
  for (const auto& file : changed) {
    if (!knows(file) && !before.knows(file)) return probes;
    before.add_users(file, ids);
    add_users(file, ids);
    for (const auto* scripts : {&scripts_, &before.scripts_}) {
      if (const auto script = scripts->find(file); script != scripts->end()) names.insert(script->second);
    }
  }
  for (const auto& [id, text] : snippets_) {
    const auto earlier = before.snippets_.find(id);
    if (earlier == before.snippets_.end() || earlier->second != text) ids.insert(id);
  }
  add_probes_naming(std::move(names), lab, ids);
  std::erase_if(probes, [&](const Probe* probe) { return !ids.contains(probe->id); });
  return probes;
}

bool is_litter(const fs::path& path) {
  static const Regex name(
      R"(^\..*\.sw[a-px]$|~$|^\.#|^#.*#$|^4913$|___jb_\w+$|^\.goutputstream-|\.kate-swp$|^__pycache__$)"
      R"(|^\.(?:git|hg|svn|jj|idea|vscode|\w+_cache|DS_Store)$)");
  return name.found_in(path.filename().native());
}

}  // namespace labrun

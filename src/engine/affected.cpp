#include "engine/affected.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/walk.hpp"
#include "golden/goldens.hpp"
#include "lab/articles.hpp"
#include "process/watcher.hpp"

namespace labrun {
namespace {

// The files among the probes that are no probes, and have the suffix of one.
std::vector<std::string> helper_files(const Lab& lab) {
  std::set<std::string_view> scripts;
  std::set<std::string_view> suffixes;
  const auto suffix_of = [](std::string_view file) { return file.substr(without_extension(file).size()); };
  for (const auto& probe : lab.probes) {
    scripts.insert(probe.file);
    suffixes.insert(suffix_of(probe.file));
  }
  return walk_files(lab.probes_dir, [&](const std::string& path, bool is_folder) {
    if (is_folder) return !is_litter(path) && !generated_folder(lab.probes_dir / path);
    return !scripts.contains(path) && suffixes.contains(suffix_of(path));
  });
}

// One probe may import or source another, which it can hardly do without naming it. False if a helper names
// one, since then any probe may.
bool add_probes_naming(std::set<std::string> names, const Lab& lab, std::set<std::string>& ids) {
  const auto helpers = names.empty() ? std::vector<std::string>() : helper_files(lab);
  for (std::set<std::string> next; !names.empty(); names = std::exchange(next, {})) {
    std::vector<std::string> quoted;
    quoted.reserve(names.size());
    for (const auto& name : names) quoted.push_back(Regex::quote(name));
    const Regex mention(R"((?:^|\W)(?:)" + join(quoted, "|") + R"()(?:\W|$))");
    for (const auto& helper : helpers) {
      if (mention.found_in(read_file_or_empty(lab.probes_dir / helper))) return false;
    }
    for (const auto& probe : lab.probes) {
      if (ids.contains(probe.id) ||
          !mention.found_in(probe.snippet ? probe.snippet->text : read_file_or_empty(lab.path_of(probe))))
        continue;
      ids.insert(probe.id);
      next.emplace(name_in(probe.file_id));
    }
  }
  return true;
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
      scripts_[known_name(lab.path_of(probe))] = name_in(probe.file_id);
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
fs::path Dependencies::known_name(const fs::path& file) {
  const auto [folder, is_new] = real_folders_.try_emplace(file.parent_path());
  if (is_new) folder->second = real_name(file).parent_path();
  std::error_code ignored;
  return fs::is_symlink(file, ignored) ? fs::weakly_canonical(file, ignored)
                                       : folder->second / file.filename();
}

Dependencies::Ids& Dependencies::users_of(const fs::path& file) {
  return users_[known_name(file)];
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
  if (!add_probes_naming(std::move(names), lab, ids)) return probes;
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

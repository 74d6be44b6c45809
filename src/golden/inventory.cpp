#include "golden/inventory.hpp"

#include <map>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"
#include "lab/discovery.hpp"

namespace labrun {
namespace {

// The ids of files that exist but are no probes, in the folders that have been asked about.
class SetAsideFiles {
 public:
  explicit SetAsideFiles(const Lab& lab) : lab_(lab) {}

  bool covers(const std::string& id) {
    const std::string folder = id.substr(0, id.size() - name_in(id).size());
    if (folders_.empty()) {
      for (const auto& probe : lab_.probes) probe_ids_.insert(probe.file_id);
    }
    if (folders_.insert(folder).second) {
      for (const auto& path : list_folder(lab_.probes_dir / folder)) {
        std::string other = folder + path.stem().string();
        std::error_code ignored;
        const bool is_no_source =
            path.native().ends_with('~') || path.native().ends_with(lab_.golden_suffix());
        if (!is_no_source && !probe_ids_.contains(other) && !fs::is_directory(path, ignored))
          ids_.insert(std::move(other));
      }
    }
    return ids_.contains(id) || ids_.contains(id.substr(0, id.rfind('+')));
  }

 private:
  const Lab& lab_;
  std::set<std::string> folders_;
  std::set<std::string> probe_ids_;
  std::set<std::string> ids_;
};

std::optional<GoldenFile> read_name(const Lab& lab, const std::string& file) {
  const std::string_view suffix = lab.golden_suffix();
  if (!file.ends_with(suffix)) return std::nullopt;
  std::string stem = file.substr(0, file.size() - suffix.size());
  GoldenFile golden{lab.expected_dir.native() + "/" + file};
  if (const std::size_t at = stem.find('@'); at != std::string::npos) {
    golden.runtime = stem.substr(at + 1);
    stem.resize(at);
  }
  stem += suffix;
  if (!stem.ends_with(lab.golden_ending)) return std::nullopt;
  stem.resize(stem.size() - lab.golden_ending.size());
  golden.id = lab.goldens_named_by_file && lab.find_probe(stem) == nullptr ? without_extension(stem) : stem;
  golden.probe = lab.find_probe(golden.id);
  if (golden.probe != nullptr && lab.goldens_named_by_file &&
      stem != golden.id + golden.probe->file.substr(golden.probe->file_id.size())) {
    golden.probe = nullptr;
  }
  return golden;
}

// What the goldens in use are links to.
std::set<fs::path> link_targets(const Lab& lab, const Inventory& inventory) {
  std::set<fs::path> targets;
  for (const auto& golden : inventory.files()) {
    std::error_code error;
    fs::path link = golden.is_in_use(lab) ? golden.path : "";
    while (fs::is_symlink(link, error)) {
      link = link.parent_path() / fs::read_symlink(link, error);
      link = fs::weakly_canonical(link.parent_path(), error) / link.filename();
      if (!targets.insert(link).second) break;
    }
  }
  return targets;
}

// The files that the lab gives another use, or excludes.
class OtherUses {
 public:
  explicit OtherUses(const Lab& lab) : excluded_(excluded_globs(lab)) {
    std::set<const Settings*> all;
    for (const auto& probe : lab.probes) {
      for (const auto* runtime : probe.runtimes) all.insert(&probe.settings_on(*runtime));
    }
    for (const auto* settings : all) {
      named_.insert(settings->copy.begin(), settings->copy.end());
      named_.insert(settings->input);
      for (const auto& word : settings->args) note(word);
      for (const auto& [name, value] : settings->env) note(value);
    }
  }

  bool cover(const fs::path& file) const {
    for (fs::path path = file; !path.empty(); path = path.parent_path()) {
      const auto matches = [&](const Regex& glob) { return glob.found_in(path.native()); };
      if (path == file ? named_.contains(path) || std::ranges::any_of(excluded_, matches)
                       : path.has_parent_path() && named_.contains(path))
        return true;
    }
    return false;
  }

 private:
  void note(std::string_view word) {
    constexpr std::string_view root = "{lab}/";
    if (const auto at = word.find(root); at != std::string_view::npos)
      named_.emplace(word.substr(at + root.size()));
  }

  std::vector<Regex> excluded_;
  std::set<fs::path> named_;
};

}  // namespace

bool has_telling_suffix(const Lab& lab) {
  static const Regex suffix(
      R"(^\.(?:exp|expect(?:ed)?|out(?:put)?|std(?:out|err)|gold(?:en)?|ref|snap|result|ok)$)");
  return suffix.found_in(lab.golden_suffix());
}

bool GoldenFile::is_in_use(const Lab& lab) const {
  return probe != nullptr && (!runtime || has(probe->runtimes, lab.find_runtime(*runtime)));
}

Inventory::Inventory(const Lab& lab) {
  if (is_inside(lab.probes_dir, lab.expected_dir) || is_inside(lab.root, lab.expected_dir))
    mixed_folders_.insert(lab.expected_dir);
  const auto wanted = [&](const std::string& path, bool is_folder) {
    const bool is_generated =
        is_folder && !mixed_folders_.empty() && generated_folder(lab.expected_dir / path);
    return !name_in(path).starts_with('.') && !is_generated;
  };
  for (const auto& file : walk_files(lab.expected_dir, wanted)) {
    // What people and their editors leave in any folder.
    static const Regex incidental(R"((?:\.(?:md|orig|rej|bak|swp)|~|README(?:\.\w+)?|Thumbs\.db)$)");
    auto golden = read_name(lab, file);
    if (golden && (golden->probe != nullptr || !is_known_as_something_else(file))) {
      files_.push_back(std::move(*golden));
    } else if (!incidental.found_in(file)) {
      mixed_folders_.insert((lab.expected_dir / file).parent_path());
    }
  }
}

bool Inventory::is_among_other_files(const fs::path& file) const {
  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (mixed_folders_.contains(folder)) return true;
  }
  return false;
}

bool is_known_as_something_else(const fs::path& file) {
  static const Regex name(
      R"(^(?:CMake(?:Lists|Cache)|(?:[\w.]*[-_])?(?:requirements|constraints)(?:[-_.][\w.-]*)?|conanfile|robots)"
      R"(|meson_options|README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGE(?:S|LOG)|TODO)\.txt$)");
  return name.found_in(name_in(file.native()));
}

std::vector<StaleGolden> stale_goldens(const Lab& lab) {
  const Inventory inventory(lab);
  std::vector<StaleGolden> stale;
  SetAsideFiles set_aside(lab);
  std::optional<std::set<fs::path>> targets;
  std::optional<OtherUses> other_uses;
  for (const auto& golden : inventory.files()) {
    if (golden.is_in_use(lab)) continue;
    const bool is_doubtful = golden.probe == nullptr && inventory.is_among_other_files(golden.path);
    // A stray file must not hide that probes have gone, unless any text file here could as well be the
    // user's.
    if (is_doubtful && golden.path.filename() == "a.out") continue;
    if (is_doubtful && !has_telling_suffix(lab) && lab.expected_dir != lab.root / "expected") continue;
    if (golden.probe == nullptr && set_aside.covers(golden.id)) continue;
    if (!targets) {
      targets = link_targets(lab, inventory);
      other_uses.emplace(lab);
    }
    if (golden.probe == nullptr && other_uses->cover(lab.relative(golden.path))) continue;
    const fs::path real = fs::canonical(golden.path.parent_path()) / golden.path.filename();
    const bool behind_a_link =
        real != fs::canonical(lab.expected_dir) / golden.path.lexically_relative(lab.expected_dir);
    if (targets->contains(real) || (behind_a_link && golden.probe == nullptr)) continue;
    std::string reason = "there is no probe " + golden.id;
    if (golden.probe != nullptr) {
      reason = lab.find_runtime(*golden.runtime) == nullptr
                   ? "there is no runtime " + *golden.runtime
                   : fmt::format("{} does not run on {}", golden.id, *golden.runtime);
    }
    if (is_doubtful)
      reason += R"(; it lies among other files, so delete it yourself, or put it under "exclude")";
    stale.push_back({lab.relative(golden.path), golden.id, std::move(reason), is_doubtful});
  }
  return stale;
}

void refuse_untaken_probes(const Lab& lab) {
  if (lab.untaken.empty()) return;
  std::set<std::string_view> taken;
  for (const auto& probe : lab.probes) taken.insert({probe.id, probe.file_id});
  const Inventory inventory(lab);
  std::map<std::string, const GoldenFile*> golden_of;
  for (const auto& golden : inventory.files()) golden_of.emplace(golden.id, &golden);
  for (const auto& file : lab.untaken) {
    const std::string id(without_extension(file));
    auto golden = golden_of.find(id);
    if (golden == golden_of.end()) golden = golden_of.lower_bound(id + "+");
    if (taken.contains(id) || golden == golden_of.end()) continue;
    if (golden->first != id && !golden->first.starts_with(id + "+")) continue;
    fail(
        "{} has a golden, {}, but no runtime takes it; declare one whose \"files\" match it, or make it "
        "executable in a lab that declares none",
        lab.relative(lab.probes_dir / file), lab.relative(golden->second->path));
  }
}

}  // namespace labrun

#include "golden/goldens.hpp"

#include <fmt/format.h>

#include <set>

#include "base/walk.hpp"
#include "normal/normaliser.hpp"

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
        const bool backup = path.native().ends_with('~');
        if (!backup && !probe_ids_.contains(other) && !fs::is_directory(path, ignored))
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

}  // namespace

fs::path golden_path(const Lab& lab, const Probe& probe, const Runtime* runtime) {
  return fmt::format("{}/{}{}{}.txt", lab.expected_dir.native(), probe.id, runtime != nullptr ? "@" : "",
                     runtime != nullptr ? runtime->name : "");
}

std::optional<std::string> read_golden(const Lab& lab, const Probe& probe, const Runtime* runtime) {
  const fs::path path = golden_path(lab, probe, runtime);
  // CRLF can double a golden.
  auto bytes = read_file_if_present(path, 2 * probe.settings->output_limit + mebibyte);
  if (!bytes) return std::nullopt;
  return golden_text(std::move(*bytes), lab.relative(path));
}

Expectation read_expectation(const Lab& lab, const Probe& probe, const Runtime& runtime) {
  if (auto own = read_golden(lab, probe, &runtime)) {
    return {lab.relative(golden_path(lab, probe, &runtime)), std::move(own)};
  }
  return {lab.relative(golden_path(lab, probe)), read_golden(lab, probe)};
}

std::vector<GoldenFile> list_goldens(const Lab& lab) {
  const auto wanted = [](const std::string& path, bool is_folder) {
    return !name_in(path).starts_with('.') && (is_folder || path.ends_with(".txt"));
  };
  std::vector<GoldenFile> goldens;
  for (auto& file : walk_files(lab.expected_dir, wanted)) {
    const std::string stem(without_extension(file));
    const std::size_t at = stem.find('@');
    goldens.push_back({std::move(file), stem.substr(0, at), std::nullopt});
    if (at != std::string::npos) goldens.back().runtime = stem.substr(at + 1);
  }
  return goldens;
}

std::vector<StaleGolden> stale_goldens(const Lab& lab) {
  // Among the user's other files, a .txt that belongs to no probe need not be a golden at all.
  const bool among_other_files =
      is_inside(lab.probes_dir, lab.expected_dir) || is_inside(lab.root, lab.expected_dir);
  std::vector<StaleGolden> stale;
  SetAsideFiles set_aside(lab);
  for (const auto& golden : list_goldens(lab)) {
    std::string reason;
    if (lab.find_probe(golden.id) == nullptr) {
      if (!among_other_files && !set_aside.covers(golden.id))
        reason = fmt::format("there is no probe {}", golden.id);
    } else if (golden.runtime && lab.find_runtime(*golden.runtime) == nullptr) {
      reason = fmt::format("there is no runtime {}", *golden.runtime);
    }
    if (!reason.empty()) stale.push_back({lab.relative(lab.expected_dir / golden.file), golden.id, reason});
  }
  return stale;
}

}  // namespace labrun

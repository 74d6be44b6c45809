#include "engine/watch.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

constexpr int most_unasked_checks = 2;

bool may_hold_sources(const fs::path& folder) {
  return !is_litter(folder) && !generated_folder(folder);
}

}  // namespace

Watch::Watch(const fs::path& root) : watcher_(may_hold_sources) {
  std::error_code error;
  root_ = fs::canonical(root, error);
  if (error) fail("cannot open the lab {}: {}", root.string(), error.message());
  watcher_.add_tree(root_);
}

std::vector<const Probe*> Watch::affected(const Lab& lab, const std::vector<const Probe*>& probes) {
  Dependencies now(lab);
  watcher_.add_tree(lab.probes_dir);
  for (const auto& file : now.files()) {
    if (known_ && known_->knows(file) && is_inside(file, root_)) continue;
    std::error_code ignored;
    fs::is_directory(file, ignored) ? watcher_.add_tree(file) : watcher_.add_file(file);
  }
  auto due = known_ ? now.affected(lab, probes, changed_, *known_) : probes;
  known_ = std::move(now);
  return due;
}

void Watch::add_runtimes(const std::vector<Job>& jobs) {
  std::set<fs::path> programs;
  for (const auto& job : jobs) {
    // What `prepare` makes is new after every check.
    if (!job.found->program.empty() && job.runtime->prepare.empty()) programs.insert(job.found->program);
  }
  for (const auto& program : programs) watcher_.add_file(program);
}

bool Watch::is_known(const fs::path& file) const {
  return file == root_ / "lab.json" || (known_ && known_->knows(file));
}

void Watch::drop_litter() {
  std::erase_if(changed_, [&](const fs::path& file) { return is_litter(file) && !is_known(file); });
}

// A file saved during a check calls for another. But a probe or `prepare` may write into the lab, and then
// the checks would never end.
std::set<fs::path> Watch::end_check() {
  changed_ = watcher_.take();
  drop_litter();
  std::erase_if(changed_, [&](const fs::path& file) { return written_by_checks_.contains(file); });
  const auto is_settings_or_script = [&](const fs::path& file) {
    return file == root_ / "lab.json" || (known_ && known_->is_script(file));
  };
  const bool is_asked = changed_.empty() || std::ranges::any_of(changed_, is_settings_or_script);
  unasked_checks_ = is_asked ? 0 : unasked_checks_ + 1;
  if (unasked_checks_ <= most_unasked_checks) return {};
  unasked_checks_ = 0;
  written_by_checks_.insert(changed_.begin(), changed_.end());
  return std::exchange(changed_, {});
}

const std::set<fs::path>& Watch::wait() {
  while (changed_.empty()) {
    changed_ = watcher_.wait();
    drop_litter();
  }
  if (std::error_code ignored; !fs::is_directory(root_, ignored)) fail("the lab {} has gone", root_.string());
  watcher_.add_tree(root_);  // it may have been replaced as a whole
  return changed_;
}

}  // namespace labrun

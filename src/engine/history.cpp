#include "engine/history.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/environment.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

std::string key_of(const Job& job) {
  return job.probe->id + "@" + job.runtime->name;
}

}  // namespace

History::History(const std::vector<Job>& jobs) : lab_(jobs.empty() ? nullptr : jobs.front().lab) {
  if (lab_ == nullptr) return;
  file_ = state_home() / fmt::format("labrun/jobs-{:016x}.tsv", std::hash<std::string>()(lab_->root));
  // One that could not be kept up to date would let `--failed` pass over a failure.
  if (::access(file_.parent_path().c_str(), W_OK) == 0) entries_ = read();
}

History::Entries History::read() const {
  Entries entries;
  const std::string content = read_file_or_empty(file_);
  for (auto line : split_lines(content)) {
    const std::string_view key = take_until(line, '\t');
    const auto milliseconds = parse_number<unsigned>(take_until(line, '\t'));
    const std::string_view last = take_until(line, '\t');
    if (!milliseconds || (line != "once" && line != "never")) return {};
    entries[std::string(key)] = {*milliseconds, last == "proven", line == "once"};
  }
  return entries;
}

History::Entry History::entry_of(const Job& job) const {
  const auto entry = entries_.find(key_of(job));
  return entry != entries_.end() ? entry->second : Entry();
}

std::optional<double> History::seconds(const Job& job) const {
  const auto entry = entries_.find(key_of(job));
  return entry != entries_.end() ? std::optional(entry->second.milliseconds / 1000.0) : std::nullopt;
}

bool History::is_proven(const Job& job) const {
  return entry_of(job).is_proven;
}

bool History::has_ever_passed(const Job& job) const {
  return entry_of(job).has_ever_passed;
}

void History::begin(const std::vector<Job>& jobs) {
  for (const auto& job : jobs) {
    if (const Entry entry = entry_of(job); entry.is_proven) unsaved_[key_of(job)] = {entry.milliseconds};
  }
  save();
}

void History::note(const Result& result) {
  unsaved_[key_of(*result.job)] = {static_cast<unsigned>(result.seconds * 1000),
                                   !is_failure(result.status) && result.status != Status::missing,
                                   result.status == Status::pass};
}

void History::save() noexcept {
  if (unsaved_.empty()) return;
  try {
    fs::create_directories(file_.parent_path());
    const Descriptor lock = lock_folder(file_.parent_path());
    Entries entries = read();
    for (const auto& [key, entry] : std::exchange(unsaved_, {})) {
      Entry& known = entries[key];
      known = {entry.milliseconds, entry.is_proven, entry.has_ever_passed || known.has_ever_passed};
    }
    std::string content;
    for (const auto& [key, entry] : entries) {
      if (lab_->find_probe(std::string_view(key).substr(0, key.find('@'))) == nullptr) continue;
      content += fmt::format("{}\t{}\t{}\t{}\n", key, entry.milliseconds, entry.is_proven ? "proven" : "open",
                             entry.has_ever_passed ? "once" : "never");
    }
    save_state(file_, content);
  } catch (const std::exception&) {
    ::unlink(file_.c_str());  // no history is safer than an outdated one
  }
}

}  // namespace labrun

#include "engine/history.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "base/environment.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

std::string key_of(const Job& job) {
  return job.probe->id + "@" + job.runtime->name;
}

}  // namespace

History::History(const Lab& lab)
    : file_(state_home() / fmt::format("labrun/history-{:016x}.tsv", std::hash<std::string>()(lab.root))) {
  // One that could not be kept up to date would let `--failed` pass over a failure.
  if (::access(file_.parent_path().c_str(), W_OK) != 0) return;
  const std::string content = read_file_or_empty(file_);
  for (auto line : split_lines(content)) {
    const std::string_view key = take_until(line, '\t');
    const auto milliseconds = parse_number<unsigned>(take_until(line, '\t'));
    if (!milliseconds || (line != "ok" && line != "failed")) {
      entries_.clear();
      return;
    }
    entries_[std::string(key)] = {line == "failed", *milliseconds};
  }
}

std::optional<double> History::seconds(const Job& job) const {
  const auto entry = entries_.find(key_of(job));
  if (entry == entries_.end()) return std::nullopt;
  return entry->second.milliseconds / 1000.0;
}

bool History::failed(const Job& job) const {
  const auto entry = entries_.find(key_of(job));
  return entry != entries_.end() && entry->second.failed;
}

void History::remember(const std::vector<Result>& results) {
  if (results.empty()) return;
  const Lab& lab = *results.front().job->lab;
  History history(lab);
  for (const auto& result : results) {
    if (result.status == Status::missing) continue;
    history.entries_[key_of(*result.job)] = {is_failure(result.status),
                                             static_cast<unsigned>(result.seconds * 1000)};
  }
  std::string content;
  for (const auto& [key, entry] : history.entries_) {
    if (lab.find_probe(std::string_view(key).substr(0, key.find('@'))) == nullptr) continue;
    content += fmt::format("{}\t{}\t{}\n", key, entry.milliseconds, entry.failed ? "failed" : "ok");
  }
  save_state(history.file_, content);
}

}  // namespace labrun

#include "process/machine.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <limits>

#include "base/files.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

// The number that follows `key` in a file of /proc or /sys.
std::optional<std::size_t> number_after(std::string_view text, std::string_view key = "") {
  const std::size_t at = text.find(key);
  if (at == std::string_view::npos) return std::nullopt;
  text = trim(text.substr(at + key.size()));
  return parse_number<std::size_t>(text.substr(0, text.find_first_of(" \n")));
}

// labrun's control groups and those above them, any of which may set a limit. Version 2 has one tree, and
// version 1 has one for each controller.
std::vector<fs::path> control_groups(const fs::path& root, std::string_view controller) {
  std::vector<fs::path> groups;
  const std::string memberships = read_file_or_empty(root / "proc/self/cgroup");
  for (auto line : split_lines(memberships)) {
    take_until(line, ':');
    const std::string_view controllers = take_until(line, ':');
    if (!controllers.empty() && !has(split(controllers, ','), controller)) continue;
    groups.push_back(root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller));
    for (const auto name : split(line, '/')) {
      if (!name.empty()) groups.push_back(groups.back() / name);
    }
  }
  return groups;
}

void add_children(const fs::path& thread, std::vector<pid_t>& children) {
  const std::string listed = read_file_or_empty(thread / "children");
  for (const auto word : split(listed, ' ')) {
    if (const auto child = parse_number<pid_t>(word)) children.push_back(*child);
  }
}

// Each thread of the process and of its descendants, by its folder in /proc, until `visit` returns false.
template <typename Visit>
void visit_threads(pid_t process, Visit visit) {
  for (std::vector<pid_t> unvisited = {process}; !unvisited.empty();) {
    const auto threads = list_folder(fmt::format("/proc/{}/task", unvisited.back()));
    unvisited.pop_back();
    for (const auto& thread : threads) {
      if (!visit(thread)) return;
      add_children(thread, unvisited);
    }
  }
}

}  // namespace

std::size_t usable_cores(const fs::path& root) {
  cpu_set_t allowed;
  auto cores = static_cast<std::size_t>(
      ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1);
  for (const auto& group : control_groups(root, "cpu")) {
    std::string limit = read_file_or_empty(group / "cpu.max");
    if (limit.empty()) {
      limit = fmt::format("{} {}", trim(read_file_or_empty(group / "cpu.cfs_quota_us")),
                          read_file_or_empty(group / "cpu.cfs_period_us"));
    }
    const auto quota = number_after(limit);
    const auto period = number_after(limit, " ");
    if (quota && period > 0U) cores = std::min(cores, std::max<std::size_t>(1, *quota / *period));
  }
  return cores;
}

std::size_t available_memory(const fs::path& root) {
  const auto kibibytes = number_after(read_file_or_empty(root / "proc/meminfo"), "MemAvailable:");
  std::size_t available = kibibytes ? *kibibytes * 1024 : unlimited;
  for (const auto& group : control_groups(root, "memory")) {
    const auto limit = number_after(read_file_or_empty(group / "memory.max") +
                                    read_file_or_empty(group / "memory.limit_in_bytes"));
    if (!limit) continue;
    // Not the total in use, which counts the page cache that the kernel would give back.
    const std::string usage = read_file_or_empty(group / "memory.stat");
    const std::size_t used =
        number_after(usage, contains(usage, "total_rss ") ? "total_rss " : "anon ").value_or(0);
    available = std::min(available, *limit - std::min(*limit, used));
  }
  return available;
}

std::size_t descriptor_limit() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : unlimited;
}

std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  add_children("/proc/thread-self", children);
  return children;
}

std::vector<pid_t> threads_below(pid_t process) {
  std::vector<pid_t> threads;
  visit_threads(process, [&](const fs::path& thread) {
    threads.push_back(parse_number<pid_t>(thread.filename().native()).value_or(process));
    return true;
  });
  return threads;
}

std::chrono::nanoseconds time_queued(pid_t thread) {
  const std::string figures = read_file_or_empty(fmt::format("/proc/{}/schedstat", thread));
  return std::chrono::nanoseconds(number_after(figures, " ").value_or(0));
}

std::size_t busy_threads(pid_t process, std::size_t enough) {
  std::size_t busy = 0;
  visit_threads(process, [&](const fs::path& thread) {
    const std::string status = read_file_or_empty(thread / "stat");
    const std::size_t name_end = status.rfind(") ");
    if (name_end != std::string::npos && contains("RD", status.substr(name_end + 2, 1))) ++busy;
    return busy < enough;
  });
  return busy;
}

}  // namespace labrun

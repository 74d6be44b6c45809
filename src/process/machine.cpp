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

// labrun's control group (version 2) and those above it, any of which may set a limit.
std::vector<fs::path> control_groups() {
  std::vector<fs::path> groups = {"/sys/fs/cgroup"};
  const std::string memberships = read_file_or_empty("/proc/self/cgroup");
  for (const auto line : split_lines(memberships)) {
    if (!line.starts_with("0::/")) continue;
    for (const auto name : split(line.substr(4), '/')) groups.push_back(groups.back() / name);
  }
  return groups;
}

std::vector<fs::path> threads_of(pid_t process) {
  return list_folder(fmt::format("/proc/{}/task", process));
}

void add_children(const fs::path& thread, std::vector<pid_t>& children) {
  const std::string listed = read_file_or_empty(thread / "children");
  for (const auto word : split(listed, ' ')) {
    if (const auto child = parse_number<pid_t>(word)) children.push_back(*child);
  }
}

}  // namespace

std::size_t usable_cores() {
  cpu_set_t allowed;
  auto cores = static_cast<std::size_t>(
      ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1);
  for (const auto& group : control_groups()) {
    const std::string limit = read_file_or_empty(group / "cpu.max");
    const auto quota = number_after(limit);
    const auto period = number_after(limit, " ");
    if (quota && period) cores = std::min(cores, std::max<std::size_t>(1, *quota / *period));
  }
  return cores;
}

std::size_t available_memory() {
  const auto kibibytes = number_after(read_file_or_empty("/proc/meminfo"), "MemAvailable:");
  std::size_t available = kibibytes ? *kibibytes * 1024 : unlimited;
  for (const auto& group : control_groups()) {
    const auto limit = number_after(read_file_or_empty(group / "memory.max"));
    if (!limit) continue;
    // Not memory.current, which counts the page cache that the kernel would give back.
    const std::size_t used = number_after(read_file_or_empty(group / "memory.stat"), "anon ").value_or(0);
    available = std::min(available, *limit - std::min(*limit, used));
  }
  return available;
}

std::size_t descriptor_limit() {
  rlimit limit{};
  return ::getrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur : unlimited;
}

std::vector<pid_t> children_of(pid_t process) {
  std::vector<pid_t> children;
  for (const auto& thread : threads_of(process)) add_children(thread, children);
  return children;
}

std::size_t busy_threads(pid_t process, std::size_t enough) {
  std::size_t busy = 0;
  for (std::vector<pid_t> unvisited = {process}; !unvisited.empty();) {
    const auto threads = threads_of(unvisited.back());
    unvisited.pop_back();
    for (const auto& thread : threads) {
      const std::string status = read_file_or_empty(thread / "stat");
      const std::size_t name_end = status.rfind(") ");
      const bool awake = name_end != std::string::npos && contains("RD", status.substr(name_end + 2, 1));
      if (awake && ++busy >= enough) return busy;
      add_children(thread, unvisited);
    }
  }
  return busy;
}

}  // namespace labrun

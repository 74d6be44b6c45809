#include "process/warden.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "process/machine.hpp"

namespace labrun {
namespace {

bool has_mark(pid_t process, std::string_view mark) {
  return !mark.empty() && contains(read_file_or_empty(fmt::format("/proc/{}/environ", process)), mark);
}

// With labrun gone, its orphans have gone elsewhere, so every process is looked at.
[[noreturn]] void keep_watch(int lifeline, std::span<const pid_t> sessions, const fs::path& scratch) {
  ::setsid();  // out of reach of whatever kills labrun's own group
  ::dup2(lifeline, STDIN_FILENO);
  ::closefrom(STDOUT_FILENO);
  char byte = 0;
  while (::read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) {
  }
  for (const pid_t session : sessions) {
    if (session != 0) ::kill(-session, SIGKILL);
  }
  for (const auto& entry : list_folder("/proc")) {
    const auto process = parse_number<pid_t>(entry.filename().native());
    const pid_t session = process ? ::getsid(*process) : 0;
    if (session > 0 && (has(sessions, session) || has_mark(*process, scratch.native())))
      ::kill(*process, SIGKILL);
  }
  remove_tree(scratch);
  ::_exit(0);
}

// Killing a process hands its children to labrun, hence the rounds.
template <typename Predicate>
bool kill_children_if(Predicate is_leftover) {
  bool killed_any = false;
  for (bool found = true; std::exchange(found, false);) {
    for (const pid_t child : own_children()) {
      if (!is_leftover(child) || ::kill(child, SIGKILL) != 0) continue;
      int status = 0;
      TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));
      found = true;
      killed_any |= WIFSIGNALED(status);
    }
  }
  return killed_any;
}

}  // namespace

Warden::Warden(std::size_t most_children, const fs::path& scratch) {
  void* const shared = ::mmap(nullptr, most_children * sizeof(pid_t), PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::array<int, 2> ends{};
  if (shared == MAP_FAILED || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    fail("cannot prepare to run processes: {}", std::strerror(errno));
  }
  sessions_ = {static_cast<pid_t*>(shared), most_children};
  const Descriptor read_end(ends[0]);
  lifeline_ = Descriptor(ends[1]);
  watcher_ = ::fork();
  if (watcher_ < 0) fail("cannot start a process: {}", std::strerror(errno));
  if (watcher_ == 0) keep_watch(read_end.get(), sessions_, scratch);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Warden::~Warden() {
  ::kill(watcher_, SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(watcher_, nullptr, 0));
  // Spares labrun's own session, as the `tee` of `labrun > >(tee log)`: labrun started none of that.
  kill_children_if([](pid_t child) { return ::getsid(child) != ::getsid(0); });
  ::prctl(PR_SET_CHILD_SUBREAPER, 0);
  ::munmap(sessions_.data(), sessions_.size_bytes());
}

void Warden::watch(pid_t child) {
  *std::ranges::find(sessions_, 0) = child;
}

bool Warden::release(pid_t child, std::string_view mark) {
  const bool group_remained = ::kill(-child, SIGKILL) == 0;
  const bool others_remained = kill_children_if([&](pid_t orphan) {
    if (orphan == watcher_ || has(sessions_, orphan)) return false;
    const pid_t session = ::getsid(orphan);
    return session == child || (!spared_.contains(session) && has_mark(orphan, mark));
  });
  std::ranges::replace(sessions_, child, 0);
  return group_remained || others_remained;
}

}  // namespace labrun

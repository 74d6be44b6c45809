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
#include "process/machine.hpp"

namespace labrun {
namespace {

void kill_groups(std::span<const pid_t> groups) {
  for (const pid_t group : groups) {
    if (group != 0) ::kill(-group, SIGKILL);
  }
}

[[noreturn]] void keep_watch(int lifeline, std::span<const pid_t> groups, const fs::path& scratch) {
  ::setsid();  // out of reach of whatever kills labrun's own group
  ::dup2(lifeline, STDIN_FILENO);
  ::closefrom(STDOUT_FILENO);
  char byte = 0;
  while (::read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) {
  }
  kill_groups(groups);
  remove_tree(scratch);
  ::_exit(0);
}

// Spares children in labrun's own session, such as the `tee` of `labrun > >(tee log)`: labrun started none
// of those. Killing a process hands its children to labrun, hence the rounds.
void kill_orphans() {
  for (bool found = true; found;) {
    found = false;
    for (const pid_t child : children_of(::getpid())) {
      if (::getsid(child) == ::getsid(0) || ::kill(child, SIGKILL) != 0) continue;
      ::waitpid(child, nullptr, 0);
      found = true;
    }
  }
}

}  // namespace

Warden::Warden(std::size_t most_groups, const fs::path& scratch) {
  void* const shared =
      ::mmap(nullptr, most_groups * sizeof(pid_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::array<int, 2> ends{};
  if (shared == MAP_FAILED || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    fail("cannot prepare to run processes: {}", std::strerror(errno));
  }
  groups_ = {static_cast<pid_t*>(shared), most_groups};
  const Descriptor read_end(ends[0]);
  lifeline_ = Descriptor(ends[1]);
  watcher_ = ::fork();
  if (watcher_ < 0) fail("cannot start a process: {}", std::strerror(errno));
  if (watcher_ == 0) keep_watch(read_end.get(), groups_, scratch);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Warden::~Warden() {
  kill_groups(groups_);
  ::kill(watcher_, SIGKILL);
  ::waitpid(watcher_, nullptr, 0);
  kill_orphans();
  ::prctl(PR_SET_CHILD_SUBREAPER, 0);
  ::munmap(groups_.data(), groups_.size_bytes());
}

void Warden::add_group(pid_t group) {
  *std::ranges::find(groups_, 0) = group;
}

void Warden::remove_group(pid_t group) {
  std::ranges::replace(groups_, group, 0);
}

}  // namespace labrun

#include "process/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>

#include <sys/socket.h>
#include <array>
#include <cerrno>
#include <csignal>

namespace labrun {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const auto& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// Returns the end to write to, which is false if there is none.
Descriptor open_pipe(Descriptor& read_end) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return Descriptor();
  read_end = Descriptor(ends[0]);
  ::fcntl(read_end.get(), F_SETFL, O_NONBLOCK);
  return Descriptor(ends[1]);
}

// `start(child, output, errors)` returns an errno.
template <typename Start>
Spawned with_pipes(const Command& command, Start start) {
  Spawned child;
  const Descriptor output = open_pipe(child.output);
  const Descriptor errors = command.splits_errors ? open_pipe(child.errors) : Descriptor();
  const bool are_open = output && (errors || !command.splits_errors);
  child.error = are_open ? start(child, output.get(), (errors ? errors : output).get()) : errno;
  return child;
}

int start_program(const Command& command, pid_t& pid, const std::vector<int>& descriptors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
  int next = STDOUT_FILENO;
  for (const int descriptor : descriptors) posix_spawn_file_actions_adddup2(&actions, descriptor, next++);
  posix_spawn_file_actions_addclosefrom_np(&actions, next);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  const mode_t own_umask = command.umask ? ::umask(*command.umask) : 0;
  const int error = ::posix_spawn(&pid, command.argv[0].c_str(), &actions, &attributes,
                                  pointers_to(command.argv).data(), pointers_to(command.environment).data());
  if (command.umask) ::umask(own_umask);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Spawned spawn(const Command& command) {
  return with_pipes(command, [&](Spawned& child, int output, int errors) {
    return start_program(command, child.pid, {output, errors});
  });
}

Spawned spawn_with(const Command& command, int fourth) {
  return with_pipes(command, [&](Spawned& child, int output, int errors) {
    return start_program(command, child.pid, {output, errors, fourth});
  });
}

Spawned spawn_by(const Command& command, const std::function<bool(const ChildEnds&)>& ask) {
  return with_pipes(command, [&](Spawned& child, int output, int errors) {
    auto [ours, theirs] = open_socket_pair();
    child.report = std::move(ours);
    return theirs && ask({theirs.get(), output, errors}) ? 0 : errno;
  });
}

std::pair<Descriptor, Descriptor> open_socket_pair() {
  std::array ends{-1, -1};
  ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace labrun

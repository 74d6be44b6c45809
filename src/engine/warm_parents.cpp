#include "engine/warm_parents.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/strings.hpp"
#include "engine/preloading.hpp"
#include "engine/warm_imports.hpp"
#include "preload/page.hpp"
#include "process/machine.hpp"

namespace labrun {
namespace {

using warm::Field;

constexpr std::size_t most_parents = 48;
constexpr std::size_t longest_script = 4 * mebibyte;

// A discarded attempt costs about as much as importing ahead saves in this many.
constexpr int cost_of_a_miss = 4;

void add(std::string& request, Field field, std::string_view text) {
  request.append(1, static_cast<char>(field)).append(text).append(1, '\0');
}

// Never waits. False, with errno set, if the parent has gone or cannot take it.
bool send_request(const Descriptor& socket, std::string request, const std::vector<int>& descriptors) {
  errno = E2BIG;
  if (request.size() > warm::longest_request) return false;
  const std::size_t size = descriptors.size() * sizeof(int);
  iovec body{request.data(), request.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(warm::carried_count * sizeof(int))> control{};
  const msghdr message{nullptr, 0, &body, 1, control.data(), CMSG_SPACE(size), 0};
  const cmsghdr rights{CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
  std::memcpy(control.data(), &rights, sizeof rights);
  std::memcpy(control.data() + CMSG_LEN(0), descriptors.data(), size);
  return ::sendmsg(socket.get(), &message, MSG_DONTWAIT | MSG_NOSIGNAL) >= 0;
}

// HOME and TMPDIR, unless the lab has chosen them.
bool is_the_attempts_own(std::string_view variable, const Command& command) {
  const std::string_view name = take_until(variable, '=');
  return (name == "HOME" || name == "TMPDIR") && variable.starts_with(command.mark);
}

// The command without what belongs to one attempt.
Command command_of_parent(const Command& command, const fs::path& script, const fs::path& folder) {
  Command parent{.argv = {command.argv.begin(), std::ranges::find(command.argv, script.native())},
                 .environment = command.environment,
                 .folder = folder,
                 .umask = command.umask};
  for (auto& variable : parent.environment) {
    if (is_the_attempts_own(variable, command))
      variable.replace(variable.find('=') + 1, variable.npos, folder.native());
  }
  parent.environment.push_back(fmt::format("{}={:{}}", warm::mark_variable, "", command.mark.size()));
  return parent;
}

}  // namespace

WarmParents::WarmParents(const std::vector<const Job*>& jobs, Pool& pool)
    : jobs_(jobs),
      pool_(pool),
      capacity_(std::clamp<std::size_t>(descriptor_limit() / 16, 2, most_parents)) {}

void WarmParents::count_imports() {
  for (const Job* job : jobs_) {
    if (job->foregone || job->script.extension() != ".py") continue;
    const auto [known, is_new] = imports_.try_emplace(job->script);
    if (std::error_code error; is_new && fs::file_size(job->script, error) <= longest_script) {
      known->second = imports_ahead(read_file_or_empty(job->script));
    }
    std::vector<std::string> first;
    for (const auto& module : known->second) {
      first.push_back(module);
      ++users_[{job->runtime, first}];
    }
  }
}

WarmParents::Parent WarmParents::start_first(Command command, bool fast_clock) {
  ::mkdir(command.folder.c_str(), 0700);
  command.argv.push_back(command.folder / "absent.py");
  command.environment.push_back("LD_PRELOAD=" + warm_library() + (fast_clock ? ":" + clock_library() : ""));
  if (fast_clock) command.environment.push_back(fmt::format("{}=", clock::page_variable));
  auto [ours, theirs] = open_socket_pair();
  return {std::move(ours), pool_.start_resident(command, theirs)};
}

WarmParents::Parent& WarmParents::keep(const Name& name, Parent parent) {
  if (parents_.size() >= capacity_) {
    parents_.erase(
        std::ranges::min_element(parents_, {}, [](const auto& one) { return one.second.last_use; }));
  }
  return parents_[name] = std::move(parent);
}

WarmParents::Name WarmParents::parent_for(const Job& job, const Command& command, bool fast_clock) {
  if (!std::exchange(counted_, true)) count_imports();
  const Command first = command_of_parent(command, job.script, pool_.scratch() / "parents");
  Name name{fast_clock ? "fast" : "real", {}};
  for (const auto& word : first.argv) add(name.start, Field::argument, word);
  for (const auto& variable : first.environment) add(name.start, Field::variable, variable);
  Parent* parent = parents_.contains(name) ? &parents_.at(name) : &keep(name, start_first(first, fast_clock));
  parent->last_use = ++uses_;
  if (debts_[job.script.parent_path()] >= 2 * cost_of_a_miss) return name;

  // A parent stands wherever jobs that began alike part ways.
  const auto& modules = imports_[job.script];
  const auto users_of = [&](std::size_t count) {
    return count > modules.size()
               ? 0
               : users_.at({job.runtime, {modules.begin(), modules.begin() + std::ptrdiff_t(count)}});
  };
  for (std::size_t count = 1; users_of(count) > 1; ++count) {
    if (users_of(count + 1) == users_of(count)) continue;
    const Name next{name.start, {modules.begin(), modules.begin() + std::ptrdiff_t(count)}};
    if (broken_.contains(next)) break;
    if (!parents_.contains(next)) {
      std::string request;
      for (const auto& module : std::span(next.modules).subspan(name.modules.size()))
        add(request, Field::module, module);
      auto [ours, theirs] = open_socket_pair();
      if (!send_request(parent->requests, request, {theirs.get()})) break;
      keep(next, {std::move(ours)});
    }
    name = next;
    parent = &parents_.at(name);
    parent->last_use = ++uses_;
  }
  return name;
}

Spawned WarmParents::fork(const Name& name, const Job& job, const Command& command, const Descriptor& page,
                          const std::vector<std::string>& clock) {
  std::string request;
  add(request, Field::folder, command.folder.native());
  add(request, Field::input, command.input.native());
  add(request, Field::mark, command.mark);
  for (const auto& word :
       std::span(std::ranges::find(command.argv, job.script.native()), command.argv.end())) {
    add(request, Field::argument, word);
  }
  for (const auto& variable : command.environment) {
    if (is_the_attempts_own(variable, command)) add(request, Field::variable, variable);
  }
  for (const auto& variable : clock) add(request, Field::clock, variable);

  return spawn_by(command, [&](const ChildEnds& ends) {
    return send_request(parents_.at(name).requests, request,
                        {page.get(), ends.report, ends.output, ends.errors});
  });
}

void WarmParents::abandon(const Name& name) {
  if (const auto first = parents_.find({name.start, {}}); first != parents_.end())
    first->second = {.last_use = uses_};
}

void WarmParents::learn(const Name& name, const Job& job, warm::Blame blame) {
  if (name.modules.empty()) return;  // a first parent that is broken stays, to tell why
  int& debt = debts_[job.script.parent_path()];
  if (blame == warm::Blame::nothing) debt = std::max(debt - 1, -4 * cost_of_a_miss);
  if (blame == warm::Blame::imports) {
    debt += cost_of_a_miss;
    imports_[job.script].clear();
  }
  if (blame == warm::Blame::parent) {
    broken_.insert(name);
    parents_.erase(name);
  }
}

}  // namespace labrun

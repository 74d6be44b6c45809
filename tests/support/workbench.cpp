#include "support/workbench.hpp"

#include <poll.h>
#include <sys/inotify.h>

#include <csignal>
#include <thread>

namespace labrun {

void Workbench::probe(const std::string& id, const std::string& script) const {
  const fs::path counter = home() / "runs" / id;
  fs::create_directories(counter.parent_path());
  write("probes/" + id + ".sh",
        fmt::format("HOME={2}; echo >>{0}; RUN=0; while read -r _; do RUN=$((RUN + 1)); done <{0}\n{1}\n",
                    shell_quote(counter.native()), script, shell_quote(home().native())));
}

void Workbench::probe_printing(const std::string& id, std::string_view bytes) const {
  write(home() / "bytes" / id, bytes);
  probe(id, "cat " + shell_quote((home() / "bytes" / id).native()));
}

std::size_t Workbench::runs_of(const std::string& id) const {
  return read_file_or_empty(home() / "runs" / id).size();
}

void Workbench::declare_shells(const Arguments& names, const std::string& more) const {
  std::vector<std::string> runtimes;
  for (const auto& name : names) {
    runtimes.push_back(
        fmt::format(R"("{0}": {{"command": ["{1}", "WHO={0}", "sh", "{{file}}"], "files": ["**.sh"]}})", name,
                    name == "absent" ? "no-such-program" : "env"));
  }
  write("lab.json",
        fmt::format(R"({{"runtimes": {{{}}}{}{}}})", join(runtimes), more.empty() ? "" : ", ", more));
}

std::string Workbench::python_posing_as(std::string_view release) {
  return fmt::format(R"(#!/bin/sh
export RELEASE={0}
case "$*" in
  *compileall*) ;;
  "-I -B -c "*) exec /usr/bin/python3 -I -B -c "import sys; sys.version = '{0}'; $4" ;;
  *) exec /usr/bin/python3 "$@" ;;
esac
)",
                     release);
}

void Workbench::install_program(const std::string& name, std::string_view content) const {
  write_program(outside.path() / "bin" / name, content);
}

void Workbench::kill_after(const Arguments& command, const fs::path& folder, unsigned events,
                           std::chrono::microseconds delay) const {
  static const Descriptor watcher(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  std::array<char, sizeof(inotify_event) + 32> event{};  // room for one only
  while (::read(watcher.get(), event.data(), event.size()) > 0) {
  }
  const int watch = ::inotify_add_watch(watcher.get(), (root / folder).c_str(),
                                        IN_CREATE | IN_MODIFY | IN_MOVED_TO | IN_DELETE);
  ASSERT_GE(watch, 0);
  auto running = start_labrun(command);
  for (pollfd ready{watcher.get(), POLLIN, 0}; events > 0; --events) {
    ASSERT_EQ(::poll(&ready, 1, 60'000), 1) << command[0] << " stopped changing files";
    ASSERT_GT(::read(watcher.get(), event.data(), event.size()), 0);
  }
  std::this_thread::sleep_for(delay);
  ::kill(running.pid(), SIGKILL);
  running.wait();
  ::inotify_rm_watch(watcher.get(), watch);
}

Json Workbench::results(Arguments arguments) const {
  arguments.insert(arguments.end(), {"--json", "-"});
  const auto run = labrun(arguments);
  EXPECT_THAT(run.status, testing::AnyOf(0, 1, 2)) << run;
  if (!Json::accept(run.out)) throw std::runtime_error("no JSON report: " + testing::PrintToString(run));
  return run.json()["results"];
}

std::string Workbench::statuses(Arguments arguments) const {
  return each(results(std::move(arguments)), "status");
}

Files Workbench::goldens() const {
  constexpr std::string_view folder = "expected/";
  Files files;
  for (const auto& [path, content] : snapshot()) {
    if (path.starts_with(folder)) files[path.substr(folder.size())] = content;
  }
  return files;
}

std::string each(const Json& entries, const std::string& field) {
  std::vector<std::string> values;
  for (const auto& entry : entries) values.push_back(entry.at(field));
  return join(values, " ");
}

std::size_t occurrences(std::string_view text, std::string_view piece) {
  return (text.size() - replace_all(text, piece, "").size()) / piece.size();
}

}  // namespace labrun

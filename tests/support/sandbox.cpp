#include "support/sandbox.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

namespace labrun {
namespace {

Descriptor memory_file(std::string_view content = "") {
  Descriptor file(::memfd_create("test", MFD_CLOEXEC));
  write_all(file.get(), content);
  ::lseek(file.get(), 0, SEEK_SET);
  return file;
}

std::string content_of(const Descriptor& file) {
  return read_file(fmt::format("/proc/self/fd/{}", file.get()), 1024 * mebibyte);
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Finished& run) {
  constexpr std::size_t most_shown = 6000;
  return stream << fmt::format("status {}, signal {}\n--- stdout\n{}--- stderr\n{}", run.status, run.signal,
                               run.out.substr(0, most_shown), run.err.substr(0, most_shown));
}

Running::Running(const Arguments& argv, const std::map<std::string, std::string>& environment,
                 const fs::path& folder, std::string_view input)
    : out_(memory_file()), err_(memory_file()) {
  const Descriptor in = memory_file(input);
  pid_ = ::fork();
  if (pid_ != 0) return;
  ::setpgid(0, 0);
  // A shell ignores these in what it starts in the background, and the tests may be that.
  for (const int signal : {SIGINT, SIGQUIT, SIGHUP, SIGTSTP}) std::signal(signal, SIG_DFL);
  ::dup2(in.get(), STDIN_FILENO);
  ::dup2(out_.get(), STDOUT_FILENO);
  ::dup2(err_.get(), STDERR_FILENO);
  ::clearenv();
  for (const auto& [name, value] : environment) ::setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> pointers(argv.size() + 1);
  for (std::size_t i = 0; i < argv.size(); ++i) pointers[i] = const_cast<char*>(argv[i].c_str());
  if (::chdir(folder.c_str()) == 0) ::execv(argv.front().c_str(), pointers.data());
  ::_exit(127);
}

Running::~Running() {
  if (pid_ <= 0) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

Finished Running::wait() {
  int status = 0;
  ::waitpid(std::exchange(pid_, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          content_of(out_), content_of(err_)};
}

Sandbox::Sandbox() : root(outside.path() / "lab") {
  for (const char* name : {"lab", "home", "tmp", "bin"}) fs::create_directory(outside.path() / name);
  fs::create_symlink(LABRUN_PROGRAM, outside.path() / "bin/labrun");
  environment = {{"PATH", (outside.path() / "bin").string() + ":/usr/bin:/bin"},
                 {"HOME", outside.path() / "home"},
                 {"TMPDIR", outside.path() / "tmp"},
                 // By default a sanitizer's finding exits 1, like a failed probe.
                 {"ASAN_OPTIONS", "exitcode=99"},
                 {"UBSAN_OPTIONS", "exitcode=99"}};
}

void Sandbox::write(const fs::path& path, std::string_view content) const {
  fs::create_directories((root / path).parent_path());
  std::ofstream(root / path, std::ios::binary) << content;
}

void Sandbox::write_program(const fs::path& path, std::string_view content) const {
  write(path, content);
  fs::permissions(root / path, fs::perms(0755));
}

std::map<std::string, std::string> Sandbox::snapshot() const {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(root)] = read_file(entry.path());
  }
  return files;
}

Running Sandbox::start_labrun(Arguments arguments, std::string_view input) const {
  arguments.insert(arguments.begin(), LABRUN_PROGRAM);
  return {arguments, environment, root, input};
}

Finished Sandbox::labrun(const Arguments& arguments, std::string_view input) const {
  return start_labrun(arguments, input).wait();
}

Finished Sandbox::shell(const std::string& command) const {
  return Running({"/bin/bash", "-c", command}, environment, root, "").wait();
}

}  // namespace labrun

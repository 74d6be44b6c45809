#include "engine/shortcuts.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/launch.hpp"
#include "preload/page.hpp"

namespace labrun {
namespace {

// A name by which a child can open one of labrun's descriptors.
std::string name_for_children(const Descriptor& descriptor) {
  return fmt::format("/proc/{}/fd/{}", ::getpid(), descriptor.get());
}

// Empty if the library is absent. It is passed by descriptor, since LD_PRELOAD splits paths at spaces.
const std::string& library_name() {
  static const Descriptor library = [] {
    const auto path = find_bundled("liblabrun_clock.so", "../lib/labrun/liblabrun_clock.so");
    return Descriptor(path ? ::open(path->c_str(), O_RDONLY | O_CLOEXEC) : -1);
  }();
  // A child that could not open it would run unguarded.
  static const std::string name =
      library && ::prctl(PR_GET_DUMPABLE) == 1 && ::access(name_for_children(library).c_str(), R_OK) == 0
          ? name_for_children(library)
          : "";
  return name;
}

}  // namespace

std::optional<std::string> fast_clock_obstacle(const Job& job) {
  const Settings& settings = job.settings();
  if (library_name().empty()) return "labrun cannot find or load its clock library";
  if (settings.env.contains("LD_PRELOAD") || has(settings.pass_env, "LD_PRELOAD")) {
    return "the probe has an LD_PRELOAD of its own";
  }
  if (!clock::can_preload(arguments_of(job).front().c_str())) return "the program cannot be given a preloaded library";
  return std::nullopt;
}

std::optional<std::string> warm_start_obstacle(const Job& /*job*/) {
  return "no runtime can start warm";
}

FastClock::FastClock(Command& command) : page_(::memfd_create("labrun-clock", MFD_CLOEXEC)) {
  clock::Page page{};
  page.limit_ns = static_cast<std::int64_t>(command.timeout * 1e9);
  if (!page_ || ::write(page_.get(), &page, sizeof page) != sizeof page) {
    fail("cannot set up the fast clock: {}", std::strerror(errno));
  }
  command.environment.push_back("LD_PRELOAD=" + library_name());
  command.environment.push_back(fmt::format("{}={}", clock::page_variable, name_for_children(page_)));
}

std::optional<std::string> FastClock::reason_to_discard(const Outcome& outcome) const {
  clock::Page page{};
  if (::pread(page_.get(), &page, sizeof page, 0) != sizeof page) return "the probe damaged the clock's page";
  if (page.gave_up[0] != '\0') {
    return "the probe " + printable({page.gave_up, ::strnlen(page.gave_up, sizeof page.gave_up)});
  }
  if (outcome.end == Outcome::End::signalled && outcome.code == SIGSYS) {
    return "the probe makes a system call that the clock does not model";
  }
  if (page.loaded == 0) return "the program did not load the clock library";
  if (outcome.end == Outcome::End::timed_out) return "the attempt timed out";
  return std::nullopt;
}

}  // namespace labrun

#include "engine/preloading.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>

#include "base/environment.hpp"

namespace labrun {
namespace {

// It is passed by descriptor, since LD_PRELOAD splits paths at spaces.
struct Library {
  explicit Library(const std::string& file_name) {
    const auto path = find_bundled(file_name, "../lib/labrun/" + file_name);
    file = Descriptor(path ? ::open(path->c_str(), O_RDONLY | O_CLOEXEC) : -1);
    // A child that could not open it would run unguarded.
    if (file && ::prctl(PR_GET_DUMPABLE) == 1 && ::access(name_for_children(file).c_str(), R_OK) == 0) {
      name = name_for_children(file);
    }
  }

  Descriptor file;
  std::string name;
};

}  // namespace

std::string name_for_children(const Descriptor& descriptor) {
  return fmt::format("/proc/{}/fd/{}", ::getpid(), descriptor.get());
}

const std::string& clock_library() {
  static const Library library("liblabrun_clock.so");
  return library.name;
}

const std::string& warm_library() {
  static const Library library("liblabrun_warm.so");
  return library.name;
}

}  // namespace labrun

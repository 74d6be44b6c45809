#include "attempt.hpp"

#include <sys/mman.h>

#include "guard.hpp"
#include "libc.hpp"
#include "timeline.hpp"

namespace labrun::clock {
namespace {

// A parent of the warm start has the wrappers, but no limit, and no guard until it forks: its children are
// the attempts.
Page page_of_parent{never, 0, 0, {}, {}};
Page* shared_page = nullptr;
std::array<char*, 2> hidden{};

[[noreturn]] void end_process() {
  constexpr int status = 125;  // arbitrary: the engine goes by the page
  LABRUN_REAL(_exit)(status);
  __builtin_unreachable();
}

Page* map_page(const char* path) {
  const int fd = kernel_open(AT_FDCWD, path, O_RDWR | O_CLOEXEC);
  if (fd < 0) return nullptr;
  void* memory = mmap(nullptr, sizeof(Page), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close(fd);
  return memory == MAP_FAILED ? nullptr : static_cast<Page*>(memory);
}

void begin(char** environment) {
  hidden = {preload::take_variable(environment, "LD_PRELOAD"),
            preload::take_variable(environment, page_variable)};
  if (hidden[0] == nullptr || hidden[1] == nullptr) end_process();  // `loaded` stays unset, which discards it
  const char* path = std::strchr(hidden[1], '=') + 1;
  shared_page = *path == '\0' ? &page_of_parent : map_page(path);
  if (shared_page == nullptr) end_process();

  report_refused_calls();
  if (shared_page->carried.started == 0) {  // the guard and the timeline both outlive an exec
    if (!is_warm_parent()) {
      // Through one, the probe could change or wait for something outside itself.
      if (preload::has_descriptor([](int fd) { return fd > STDERR_FILENO; }))
        give_up("inherits a descriptor");
      install_guard();
    }
    start_timeline();
    shared_page->carried.started = 1;
  }
  shared_page->loaded = 1;
}

// Linked with -z initfirst, this runs before every other library's constructor, and before libc sets
// `environ`; glibc passes the environment as an argument.
__attribute__((constructor)) void start(int /*argc*/, char** /*argv*/, char** environment) {
  if (shared_page == nullptr) begin(environment);
}

}  // namespace

Page& page() {
  // Only one library can be first, so another's constructor may yet reach a wrapper before `start`.
  if (shared_page == nullptr) {
    if (environ == nullptr) end_process();
    begin(environ);
  }
  return *shared_page;
}

bool is_warm_parent() {
  return shared_page == &page_of_parent;
}

LABRUN_WRAPPER void labrun_clock_begin(char** environment) {
  begin(environment);
}

void give_up(const char* reason) {
  std::strncpy(page().gave_up, reason, sizeof(Page::gave_up) - 1);
  end_process();
}

const std::array<char*, 2>& hidden_variables() {
  return hidden;
}

}  // namespace labrun::clock

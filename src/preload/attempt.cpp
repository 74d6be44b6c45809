#include "attempt.hpp"

#include <sys/mman.h>

#include "guard.hpp"
#include "libc.hpp"
#include "timeline.hpp"

namespace labrun::clock {
namespace {

Page* shared_page = nullptr;
std::array<char*, 2> hidden{};

[[noreturn]] void end_process() {
  constexpr int status = 125;  // arbitrary: the engine goes by the page
  LABRUN_REAL(_exit)(status);
  __builtin_unreachable();
}

// Removes a variable and returns its entry, or null. In place, since main is given the same array.
char* take_variable(char** environment, const char* name) {
  const std::size_t length = std::strlen(name);
  for (char** at = environment; *at != nullptr; ++at) {
    char* entry = *at;
    if (std::strncmp(entry, name, length) != 0 || entry[length] != '=') continue;
    for (; *at != nullptr; ++at) at[0] = at[1];
    return entry;
  }
  return nullptr;
}

Page* map_page(const char* path) {
  const int fd = kernel_open(AT_FDCWD, path, O_RDWR | O_CLOEXEC);
  if (fd < 0) return nullptr;
  void* memory = mmap(nullptr, sizeof(Page), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  close(fd);
  return memory == MAP_FAILED ? nullptr : static_cast<Page*>(memory);
}

// Linked with -z initfirst, this runs before every other library's constructor, and before libc sets
// `environ`; glibc passes the environment as an argument.
__attribute__((constructor)) void start(int /*argc*/, char** /*argv*/, char** environment) {
  if (shared_page != nullptr) return;
  hidden = {take_variable(environment, "LD_PRELOAD"), take_variable(environment, page_variable)};
  if (hidden[0] != nullptr && hidden[1] != nullptr) shared_page = map_page(std::strchr(hidden[1], '=') + 1);
  if (shared_page == nullptr) end_process();  // `loaded` stays unset, which discards the attempt

  if (std::strpbrk(hidden[0], " :") != nullptr) give_up("preloads a library of its own");
  report_refused_calls();
  if (shared_page->carried.started == 0) {  // the guard and the timeline both outlive an exec
    // Through one, the probe could change or wait for something outside itself.
    if (has_descriptor([](int fd) { return fd > STDERR_FILENO; })) give_up("inherits a descriptor");
    install_guard();
    start_timeline();
    shared_page->carried.started = 1;
  }
  shared_page->loaded = 1;
}

}  // namespace

Page& page() {
  // Only one library can be first, so another's constructor may yet reach a wrapper before `start`.
  if (shared_page == nullptr) {
    if (environ == nullptr) end_process();
    start(0, nullptr, environ);
  }
  return *shared_page;
}

void give_up(const char* reason) {
  std::strncpy(page().gave_up, reason, sizeof(Page::gave_up) - 1);
  end_process();
}

const std::array<char*, 2>& hidden_variables() {
  return hidden;
}

}  // namespace labrun::clock

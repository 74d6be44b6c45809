#include "parent.hpp"

#include <linux/futex.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <sys/time.h>
#include <sys/wait.h>

#include <climits>
#include <csignal>
#include <ctime>

#include "../interpose.hpp"
#include "child.hpp"
#include "collector.hpp"
#include "imports.hpp"
#include "pages.hpp"
#include "sources.hpp"
#include "state.hpp"

namespace labrun::warm {
namespace {

Request request;  // static, since an attempt's environment points into it

// Forks so that the child is labrun's, as a plain attempt is. libc has no such fork, so its record of the
// thread's number and of robust locks is renewed here.
bool fork_sibling() {
  pid_t* thread_number = nullptr;
  robust_list_head* locks = nullptr;
  std::size_t size = 0;
  if (prctl(PR_GET_TID_ADDRESS, &thread_number) != 0 || syscall(SYS_get_robust_list, 0, &locks, &size) != 0) {
    discard(Blame::parent, "this kernel cannot fork an attempt for labrun");
  }
  // Processors disagree on which of the last two arguments is that address. The other is ignored.
  constexpr long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  if (syscall(SYS_clone, flags, nullptr, nullptr, thread_number, thread_number) != 0) return false;
  syscall(SYS_set_robust_list, locks, size);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  return true;
}

bool has_printed() {
  for (const char* stream : {"stdout", "stderr"}) try_method(PySys_GetObject(stream), "flush");
  std::fflush(nullptr);
  int waiting = 0;
  return ioctl(STDOUT_FILENO, FIONREAD, &waiting) != 0 || waiting != 0;
}

bool has_company() {
  siginfo_t child{};
  int threads = 0;
  return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0 ||
         preload::any_entry("/proc/self/task", [&](int, const char*) { return ++threads > 1; });
}

bool has_alarm() {
  return std::ranges::any_of(std::array{ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF}, [](auto which) {
    itimerval timer{};
    return getitimer(which, &timer) != 0 || timerisset(&timer.it_value);
  });
}

// Some builds keep it open for `random`, which opens it again as it is seeded after the fork.
bool is_entropy(int fd) {
  struct stat status{};
  return fstat(fd, &status) == 0 && status.st_rdev == makedev(1, 9) && loaded_module("random") != nullptr;
}

// None of these would reach an attempt.
void check_for_effects() {
  if (has_printed()) discard(Blame::parent, printed_early);
  if (has_company()) discard(Blame::parent, "a thread or a process is started before the script");
  if (has_alarm()) discard(Blame::parent, "an alarm is set before the script");
  if (preload::has_descriptor([](int fd) { return fd > request_descriptor && !is_entropy(fd); }) ||
      preload::any_entry(".", [](int, const char*) { return true; })) {
    discard(Blame::parent, "a file is opened or written before the script");
  }
}

// No Python code runs in a parent after this, so one call before the forks serves them all.
void finish_preparing() {
  check_for_effects();
  state.preparing = false;
  PyOS_BeforeFork();
  list_written_pages();
  timespec spent{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &spent);
  state.inherited.saved_ns += spent.tv_sec * 1'000'000'000 + spent.tv_nsec;
}

void forget_placeholder() {
  PyDict_DelItem(PySys_GetObject("path_importer_cache"), text(state.placeholder));
  PyObject* path = PySys_GetObject("path");
  const std::string_view folder(state.placeholder, std::strrchr(state.placeholder, '/'));
  state.has_script_folder = Bytes(PyList_GetItem(path, 0)).view() == folder;
  if (state.has_script_folder) PyList_SetSlice(path, 0, 1, nullptr);
  PyErr_Clear();
}

void become_parent() {
  dup2(request.descriptor(0), request_descriptor);
  request.close_descriptors();
  if (is_discarded()) return;
  PyOS_AfterFork_Child();
  state.preparing = true;
  watch_collector();
  import_ahead(request);
  freeze_objects();
  finish_preparing();
}

}  // namespace

void serve() {
  if (&Py_Version == nullptr || minor_version() > 15) {
    discard(Blame::parent, "the interpreter is not CPython 3.11 to 3.15");
  } else {
    PyGILState_Ensure();
    forget_placeholder();
    check_start_up_code();
    finish_preparing();
  }
  while (request.receive()) {
    if (!fork_sibling()) {
      request.close_descriptors();
    } else if (request.first(Field::module) != nullptr) {
      become_parent();
    } else {
      run_attempt(request);
    }
  }
  _exit(0);
}

}  // namespace labrun::warm

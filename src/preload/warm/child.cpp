#include "child.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <climits>
#include <cstdlib>

#include "../interpose.hpp"
#include "imports.hpp"
#include "pages.hpp"
#include "python.hpp"
#include "sources.hpp"
#include "state.hpp"

namespace labrun::warm {
namespace {

[[noreturn]] void abandon(const char* reason) {
  discard(Blame::probe, reason);
  _exit(EXIT_FAILURE);
}

// From the report on, the engine answers for this process and for all that it starts.
void report_to_engine(Request& request) {
  void* page =
      mmap(nullptr, sizeof(Page), PROT_READ | PROT_WRITE, MAP_SHARED, request.descriptor(Carried::page), 0);
  if (page == MAP_FAILED) _exit(EXIT_FAILURE);
  state.page = static_cast<Page*>(page);
  *state.page = state.inherited;
  state.attempt = getpid();
  std::strncpy(state.mark, request.first(Field::mark), std::strlen(state.mark));
  if (setsid() < 0 || write(request.descriptor(report), &state.attempt, sizeof state.attempt) < 0 ||
      is_discarded()) {
    _exit(EXIT_FAILURE);
  }
}

void take_streams_and_folder(Request& request) {
  const int input = open(request.first(Field::input), O_RDONLY);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0 || dup2(request.descriptor(output), STDOUT_FILENO) < 0 ||
      dup2(request.descriptor(errors), STDERR_FILENO) < 0 || chdir(request.first(Field::folder)) != 0) {
    abandon("the attempt's input or folder cannot be opened");
  }
  closefrom(STDERR_FILENO + 1);
}

void begin_fast_clock(Request& request) {
  std::array<char*, 3> variables{};
  std::size_t count = 0;
  request.each(Field::clock, [&](char* entry) { variables[count++ % 2] = entry; });
  if (count != 0) labrun_clock_begin(variables.data());
}

// `site` works these out from HOME as Python starts.
void move_user_folders(const char* old_home, const char* home) {
  PyObject* site = loaded_module("site");
  for (const char* name : {"USER_BASE", "USER_SITE"}) {
    if (!Bytes(member(site, name)).view().starts_with(old_home)) continue;
    const Object moved(PyUnicode_Replace(member(site, name), text(old_home), text(home), 1));
    PyDict_SetItemString(PyModule_GetDict(site), name, moved);
  }
}

// os.environ is a view of posix.environ.
void set_variable(char* entry) {
  const char* value = std::strchr(entry, '=') + 1;
  if (std::string_view(entry).starts_with("HOME=")) move_user_folders(std::getenv("HOME"), value);
  putenv(entry);
  PyDict_SetItem(member(loaded_module("posix"), "environ"),
                 Object(PyBytes_FromStringAndSize(entry, value - 1 - entry)),
                 Object(Py_BuildValue("y", value)));
}

void set_arguments(Request& request) {
  for (const char* name : {"argv", "orig_argv"}) {
    PyObject* list = PySys_GetObject(name);
    PyList_SetSlice(list, PyList_Size(list) - 1, SSIZE_MAX, nullptr);
    request.each(Field::argument, [&](const char* argument) { PyList_Append(list, text(argument)); });
  }
}

void set_search_path(const char* script) {
  PyDict_SetItem(PySys_GetObject("path_importer_cache"), text(script), none());
  if (!state.has_script_folder) return;
  char folder[PATH_MAX];
  if (realpath(script, folder) == nullptr) abandon("the probe cannot be opened");
  *std::max(std::strrchr(folder, '/'), folder + 1) = '\0';
  check_shadows(folder, Blame::imports);
  PyList_Insert(PySys_GetObject("path"), 0, text(folder));
}

// Before 3.13, a fork leaves the parent's number there.
void renew_thread_number() {
  try_method(member(loaded_module("threading"), "_main_thread"), "_set_native_id");
}

}  // namespace

void run_attempt(Request& request) {
  report_to_engine(request);
  take_streams_and_folder(request);
  copy_written_pages();
  PyOS_AfterFork_Child();
  renew_thread_number();
  request.each(Field::variable, set_variable);
  set_arguments(request);
  const char* script = request.first(Field::argument);
  set_search_path(script);
  check_script(script);
  if (is_discarded() || PyErr_Occurred() != nullptr) abandon("the interpreter cannot be given the attempt");
  begin_fast_clock(request);

  FILE* file = std::fopen(script, "rbe");
  if (file == nullptr) abandon("the probe cannot be opened");
  state.page->started = true;
  // From C, as Python's own main does it, so that no frame stands below the script's.
  PyCompilerFlags flags{0, minor_version()};
  const bool failed = PyRun_AnyFileExFlags(file, script, 1, &flags) != 0;
  if (failed && PyErr_GivenExceptionMatches(PySys_GetObject("last_type"), PyExc_KeyboardInterrupt) != 0) {
    discard(Blame::probe,
            "the probe ends in a KeyboardInterrupt");  // each version has its own way to die then
  }
  Py_Exit(failed ? 1 : 0);
  __builtin_unreachable();
}

}  // namespace labrun::warm

#include "collector.hpp"

#include <unistd.h>

#include "sources.hpp"
#include "state.hpp"

namespace labrun::warm {
namespace {

PyObject* gc = nullptr;
PyObject* get_profile = nullptr;

// Leaves no trace in sys.modules. The module is kept for ever.
PyObject* import_unseen(const char* name) {
  const bool was_loaded = loaded_module(name) != nullptr;
  PyObject* module = PyImport_ImportModule(name);
  if (!was_loaded) PyDict_DelItemString(PySys_GetObject("modules"), name);
  return module;
}

bool has_ended = false;

int on_call(PyObject* /*self*/, PyObject* frame, int /*event*/, PyObject* /*argument*/) {
  const Bytes file(Object(PyObject_GetAttrString(Object(PyFrame_GetCode(frame)), "co_filename")));
  if (!is_standard(file.view()) && !file.view().starts_with("<frozen ")) {
    discard(Blame::imports, "a finaliser of the probe's runs at a moment that the collector picks");
  }
  return 0;
}

// Each cycle that a plain run might have collected at another moment is collected here, or at exit.
void watch_finalisers(bool starts) {
  static bool watches = false;
  if (starts && Object(PyObject_CallNoArgs(get_profile)).get() != none().get()) {
    discard(Blame::imports, "the probe runs a profiler");
  } else if (starts != watches) {
    watches = starts;
    PyEval_SetProfile(starts ? on_call : nullptr, nullptr);
  }
}

PyObject* on_collection(PyObject* /*self*/, PyObject* arguments) {
  const bool starts = Bytes(PyTuple_GetItem(arguments, 0)).view() == "start";
  state.must_be_silent = has_ended || starts;
  if (!state.preparing) watch_finalisers(starts);
  return Py_BuildValue("");
}

// Lists only the objects that are not frozen, which are the attempt's own.
bool has_finaliser_to_run() {
  constexpr int finalize_slot = 80;
  const Object objects(PyObject_CallMethod(gc, "get_objects", nullptr));
  if (objects == nullptr) return true;
  for (ssize_t i = 0, count = PyList_Size(objects); i < count; ++i) {
    if (PyType_GetSlot(Object(PyObject_Type(PyList_GetItem(objects, i))), finalize_slot) != nullptr)
      return true;
  }
  return false;
}

PyObject* on_exit(PyObject* /*self*/, PyObject* /*arguments*/) {
  for (const char* stream : {"__stdout__", "__stderr__"}) try_method(PySys_GetObject(stream), "flush");
  has_ended = state.must_be_silent = true;
  if (any_other_module(watches_the_collector)) {
    discard(Blame::imports, "a module that the probe imports may watch the garbage collector");
  }
  try_method(gc, "collect");
  // One that hangs on a frozen object would never run, and so could not show that it prints.
  if (has_finaliser_to_run()) try_method(gc, "unfreeze");
  if (getpid() == state.attempt) state.page->unchecked = false;
  return Py_BuildValue("");
}

}  // namespace

void watch_collector() {
  if (gc != nullptr) return;
  static PyMethodDef collection{"on_collection", on_collection};
  static PyMethodDef exit{"on_exit", on_exit};
  gc = import_unseen("gc");
  get_profile = Py_BuildValue("O", PySys_GetObject("getprofile"));
  PyList_Append(member(gc, "callbacks"), Object(PyCFunction_NewEx(&collection, nullptr, nullptr)));
  const Object registered(PyObject_CallMethod(import_unseen("atexit"), "register", "N",
                                              PyCFunction_NewEx(&exit, nullptr, nullptr)));
  state.inherited.unchecked = true;
}

void freeze_objects() {
  try_method(gc, "freeze");
}

}  // namespace labrun::warm

// The little of CPython's C API that the warm start needs. It is the same from 3.11 on, and no object is
// looked into, so one library serves every build. The symbols are weak: the interpreter provides them.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <string_view>

struct PyObject;

// NOLINTBEGIN(readability-identifier-naming)
struct PyMethodDef {
  const char* name;
  PyObject* (*function)(PyObject* self, PyObject* arguments);
  int flags = 1;  // METH_VARARGS
  const char* doc = nullptr;
};

struct PyCompilerFlags {
  int flags;
  int minor_version;
};

#define LABRUN_PYTHON extern "C" __attribute__((weak, visibility("default")))
LABRUN_PYTHON const unsigned long Py_Version;
LABRUN_PYTHON PyObject* PyExc_KeyboardInterrupt;
LABRUN_PYTHON PyObject* Py_BuildValue(const char*, ...);
LABRUN_PYTHON void Py_DecRef(PyObject*);
LABRUN_PYTHON void Py_Exit(int);
LABRUN_PYTHON PyObject* PyBytes_FromStringAndSize(const char*, ssize_t);
LABRUN_PYTHON PyObject* PyCFunction_NewEx(PyMethodDef*, PyObject*, PyObject*);
LABRUN_PYTHON int PyDict_DelItem(PyObject*, PyObject*);
LABRUN_PYTHON int PyDict_DelItemString(PyObject*, const char*);
LABRUN_PYTHON PyObject* PyDict_GetItemString(PyObject*, const char*);
LABRUN_PYTHON int PyDict_Next(PyObject*, ssize_t*, PyObject**, PyObject**);
LABRUN_PYTHON int PyDict_SetItem(PyObject*, PyObject*, PyObject*);
LABRUN_PYTHON int PyDict_SetItemString(PyObject*, const char*, PyObject*);
LABRUN_PYTHON void PyErr_Clear();
LABRUN_PYTHON int PyErr_GivenExceptionMatches(PyObject*, PyObject*);
LABRUN_PYTHON PyObject* PyErr_Occurred();
LABRUN_PYTHON void PyEval_SetProfile(int (*)(PyObject*, PyObject* frame, int event, PyObject*), PyObject*);
LABRUN_PYTHON PyObject* PyFrame_GetCode(PyObject*);
LABRUN_PYTHON int PyGILState_Ensure();
LABRUN_PYTHON PyObject* PyImport_ImportModule(const char*);
LABRUN_PYTHON int PyList_Append(PyObject*, PyObject*);
LABRUN_PYTHON PyObject* PyList_GetItem(PyObject*, ssize_t);
LABRUN_PYTHON PyObject* PyList_GetSlice(PyObject*, ssize_t, ssize_t);
LABRUN_PYTHON int PyList_SetSlice(PyObject*, ssize_t, ssize_t, PyObject*);
LABRUN_PYTHON int PyList_Insert(PyObject*, ssize_t, PyObject*);
LABRUN_PYTHON ssize_t PyList_Size(PyObject*);
LABRUN_PYTHON PyObject* PyModule_GetDict(PyObject*);
LABRUN_PYTHON PyObject* PyModule_New(const char*);
LABRUN_PYTHON PyObject* PyObject_CallMethod(PyObject*, const char*, const char*, ...);
LABRUN_PYTHON PyObject* PyObject_CallNoArgs(PyObject*);
LABRUN_PYTHON PyObject* PyObject_GetAttrString(PyObject*, const char*);
LABRUN_PYTHON PyObject* PyObject_Type(PyObject*);
LABRUN_PYTHON void PyOS_AfterFork_Child();
LABRUN_PYTHON void PyOS_BeforeFork();
LABRUN_PYTHON int PyRun_AnyFileExFlags(FILE*, const char*, int, PyCompilerFlags*);
LABRUN_PYTHON PyObject* PyRun_StringFlags(const char*, int, PyObject*, PyObject*, PyCompilerFlags*);
LABRUN_PYTHON PyObject* PySys_GetObject(const char*);
LABRUN_PYTHON PyObject* PyTuple_GetItem(PyObject*, ssize_t);
LABRUN_PYTHON void* PyType_GetSlot(PyObject*, int);
LABRUN_PYTHON PyObject* PyUnicode_DecodeFSDefault(const char*);
LABRUN_PYTHON PyObject* PyUnicode_EncodeFSDefault(PyObject*);
LABRUN_PYTHON PyObject* PyUnicode_Replace(PyObject*, PyObject*, PyObject*, ssize_t);
LABRUN_PYTHON char* PyBytes_AsString(PyObject*);
// NOLINTEND(readability-identifier-naming)

namespace labrun::warm {

// Owns a reference, or null.
class Object {
 public:
  explicit Object(PyObject* object) : object_(object) {}
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { Py_DecRef(object_); }

  operator PyObject*() const { return object_; }  // NOLINT(google-explicit-constructor)
  PyObject* get() const { return object_; }

 private:
  PyObject* object_;
};

inline Object text(const char* bytes) {
  return Object(PyUnicode_DecodeFSDefault(bytes));
}

inline Object none() {
  return Object(Py_BuildValue(""));
}

// The bytes of a path or a name. Empty for anything but a string.
class Bytes {
 public:
  explicit Bytes(PyObject* string) : bytes_(string == nullptr ? nullptr : PyUnicode_EncodeFSDefault(string)) {
    if (bytes_ == nullptr) PyErr_Clear();
  }

  const char* c_str() const { return bytes_ == nullptr ? "" : PyBytes_AsString(bytes_); }
  std::string_view view() const { return c_str(); }

 private:
  Object bytes_;
};

// These lend their result, which is null if there is none. They run no Python code.

inline PyObject* loaded_module(const char* name) {
  return PyDict_GetItemString(PySys_GetObject("modules"), name);
}

inline PyObject* member(PyObject* module, const char* name) {
  PyObject* members = module == nullptr ? nullptr : PyModule_GetDict(module);
  if (members == nullptr) PyErr_Clear();
  return members == nullptr ? nullptr : PyDict_GetItemString(members, name);
}

// Calls a method for its effect alone.
inline void try_method(PyObject* object, const char* name) {
  if (object != nullptr && Object(PyObject_CallMethod(object, name, nullptr)) == nullptr) PyErr_Clear();
}

inline int minor_version() {
  return static_cast<int>((Py_Version >> 16) & 0xff);
}

}  // namespace labrun::warm

#include "imports.hpp"

#include <climits>

#include "../interpose.hpp"
#include "sources.hpp"
#include "state.hpp"

namespace labrun::warm {
namespace {

// As "/json/re/". A slash is in no name of a module or of a file.
std::array<char, 8192> sought{'/'};

bool was_sought(std::string_view name) {
  char key[NAME_MAX + 3];
  std::snprintf(key, sizeof key, "/%.*s/", static_cast<int>(name.size()), name.data());
  return std::strstr(sought.data(), key) != nullptr;
}

// The find_spec of a finder that finds nothing.
PyObject* note_search(PyObject* /*self*/, PyObject* arguments) {
  const Bytes name(PyTuple_GetItem(arguments, 0));
  const std::size_t used = std::strlen(sought.data());
  if (used + name.view().size() + 2 > sought.size()) discard(Blame::parent, "too many modules are imported");
  if (!was_sought(name.view())) std::snprintf(&sought[used], sought.size() - used, "%s/", name.c_str());
  return Py_BuildValue("");
}

// As a statement of __main__, since that decides whether a warning is shown.
void import_module(const char* name) {
  constexpr int file_input = 257;
  char statement[NAME_MAX];
  std::snprintf(statement, sizeof statement, "import %s", name);
  const Object globals(Py_BuildValue("{ss}", "__name__", "__main__"));
  if (Object(PyRun_StringFlags(statement, file_input, globals, globals, nullptr)) == nullptr) {
    PyErr_Clear();
    discard(Blame::parent, "an import fails");
  }
}

}  // namespace

void import_ahead(Request& request) {
  static PyMethodDef find_spec{"find_spec", note_search};
  const Object finder(PyModule_New("finder"));
  PyDict_SetItemString(PyModule_GetDict(finder), find_spec.name,
                       Object(PyCFunction_NewEx(&find_spec, nullptr, nullptr)));
  const Object entry = text(state.placeholder);
  PyObject* finders = PySys_GetObject("path_importer_cache");
  PyDict_SetItem(finders, entry, finder);

  PyObject* path = PySys_GetObject("path");
  const Object whole(PyList_GetSlice(path, 0, SSIZE_MAX));
  PyList_SetSlice(path, 0, SSIZE_MAX, nullptr);
  PyList_Append(path, entry);
  for (ssize_t i = 0; i < PyList_Size(whole); ++i) {
    if (is_standard(Bytes(PyList_GetItem(whole, i)).view())) PyList_Append(path, PyList_GetItem(whole, i));
  }

  request.each(Field::module, import_module);

  PyList_SetSlice(path, 0, SSIZE_MAX, whole);
  PyDict_DelItem(finders, entry);
  for (ssize_t i = 0; i < PyList_Size(whole); ++i) {
    const Bytes folder(PyList_GetItem(whole, i));
    if (!is_standard(folder.view())) check_shadows(folder.c_str(), Blame::parent);
  }
}

void check_shadows(const char* folder, Blame blame) {
  const auto is_shadow = [](int /*listing*/, std::string_view file) {
    const std::size_t dot = std::min(file.find('.'), file.size());
    const std::string_view suffix(file.data() + dot, file.size() - dot);
    return (suffix.empty() || suffix == ".py" || suffix == ".pyc" || suffix.ends_with(".so")) &&
           was_sought({file.begin(), file.begin() + dot});
  };
  if (sought[1] != '\0' && preload::any_entry(folder, is_shadow)) {
    discard(blame, "a file on Python's path may hide a module of the standard library");
  }
}

}  // namespace labrun::warm

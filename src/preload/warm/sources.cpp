#include "sources.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "../interpose.hpp"
#include "state.hpp"

namespace labrun::warm {
namespace {

bool is_installed(std::string_view path) {
  return path.find("/site-packages") != path.npos || path.find("/dist-packages") != path.npos;
}

// A file that cannot be read, as one in an archive, may hold anything.
bool file_meets(int folder, const char* path, SourceTest test) {
  const int fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return true;
  const auto size = static_cast<std::size_t>(lseek(fd, 0, SEEK_END));
  void* content = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fd, 0);
  close(fd);
  if (content == MAP_FAILED) return size != 0;
  const bool met = test({static_cast<const char*>(content), size});
  munmap(content, size);
  return met;
}

// What differs between attempts, and can be read with no call that the library would see.
bool asks_about_the_attempt(std::string_view source) {
  return mentions(
      source, {"argv", "orig_argv", "HOME", "TMPDIR", "expanduser", "tempfile", "stdin", "getpid", "urandom"},
      [](std::size_t) { return true; });
}

// What still tells of the parent. A further interpreter is made from the first one's configuration.
bool looks_back_at_the_start(std::string_view source) {
  return mentions(source,
                  {"interpreters", "_interpreters", "_xxsubinterpreters", "InterpreterPoolExecutor",
                   "pythonapi", "path_importer_cache", "_ncallbacks", "relativeCreated"},
                  [](std::size_t) { return true; });
}

bool any_path_file(SourceTest test) {
  PyObject* folders = PySys_GetObject("path");
  for (ssize_t i = 0; i < PyList_Size(folders); ++i) {
    const Bytes folder(PyList_GetItem(folders, i));
    const auto meets = [&](int listing, const char* name) {
      return std::string_view(name).ends_with(".pth") && file_meets(listing, name, test);
    };
    if (is_installed(folder.view()) && preload::any_entry(folder.c_str(), meets)) return true;
  }
  return false;
}

}  // namespace

bool is_standard(std::string_view path) {
  static const char* const kept = strdup(Bytes(PySys_GetObject("_stdlib_dir")).c_str());
  const std::string_view library = kept;
  const std::size_t length = library.size();
  return length != 0 && path.starts_with(library) && (path.size() == length || path[length] == '/') &&
         !is_installed({path.data() + length, path.size() - length});
}

bool any_other_module(SourceTest test) {
  PyObject* name = nullptr;
  PyObject* module = nullptr;
  for (ssize_t at = 0; PyDict_Next(PySys_GetObject("modules"), &at, &name, &module) != 0;) {
    const Bytes file(member(module, "__file__"));
    if (file.view().empty() || is_standard(file.view()) || module == loaded_module("__main__")) continue;
    if (file_meets(AT_FDCWD, file.c_str(), test)) return true;
  }
  return false;
}

void check_script(const char* script) {
  if (file_meets(AT_FDCWD, script, looks_back_at_the_start)) {
    discard(Blame::probe, "the probe may look at what Python kept of its start");
  }
}

void check_start_up_code() {
  if (any_other_module(asks_about_the_attempt) || any_path_file(asks_about_the_attempt)) {
    discard(Blame::parent,
            "a package runs code at Python's start that may read the attempt's arguments or environment");
  }
}

}  // namespace labrun::warm

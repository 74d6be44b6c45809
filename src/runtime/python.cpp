#include "runtime/python.hpp"

#include <cctype>

#include "base/strings.hpp"

namespace labrun {
namespace {

constexpr const char* question = R"(
import os, site, sys
standard = sys.implementation.name == "cpython" and "t" not in getattr(sys, "abiflags", "")
fields = ["\nlabrun-answer", sys.executable, sys.version.split()[0]]
fields += [str(int(standard)), sys.prefix, os.path.dirname(os.__file__)] + site.getsitepackages()
os.write(1, os.fsencode("\t".join(fields) + "\n"))
)";

// Repeats alone do not find output that follows addresses, since Python's own allocator repeats itself.
void vary(int variation, bool gently, Variables& variables) {
  variables["PYTHONHASHSEED"] = std::to_string(variation);
  if (!gently && variation % 4 != 2) variables["PYTHONMALLOC"] = "malloc";
}

// As in the name of a .dist-info folder.
std::string canonical_package(std::string_view name) {
  std::string canonical(name);
  for (char& c : canonical) {
    c = c == '-' || c == '.' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return canonical;
}

std::optional<std::string> distribution_version(const Facts& facts, std::string_view package) {
  const std::string name = canonical_package(package);
  for (const auto& folder : facts.package_folders) {
    for (const auto& entry : list_folder(folder)) {
      if (entry.extension() != ".dist-info" && entry.extension() != ".egg-info") continue;
      const std::string stem = entry.stem();
      const auto parts = split(stem, '-');
      if (parts.size() >= 2 && canonical_package(parts[0]) == name) return std::string(parts[1]);
    }
  }
  return std::nullopt;
}

// Probes write no bytecode, so any that is missing now would be compiled again at every start.
std::vector<std::string> compile_library(const Facts& facts) {
  return {"-I", "-m", "compileall", "-q", "-x", "/(tests?|idlelib|pip|setuptools)/", facts.library};
}

}  // namespace

Family python_family() {
  return {.name = "python",
          .title = "Python",
          .programs = {"python3", "python"},
          .files = {"**.py"},
          .conda = {"python"},
          .question = {"{program}", "-I", "-B", "-c", question},
          .command = {"{flags}", "{file}"},
          .numbered_program = "python{}",
          .shelves = {{"UV_PYTHON_INSTALL_DIR", "{data}/uv/python", "*/bin"},
                      {"PYENV_ROOT", "~/.pyenv", "versions/*/bin"}},
          .uv_installs = true,
          .environment = {{"PYTHONUNBUFFERED", "1"},
                          {"PYTHONDONTWRITEBYTECODE", "1"},
                          {"PYTHONNOUSERSITE", "1"},
                          {"PYTHONHASHSEED", "0"}},
          .vary = vary,
          .rejection = "PYTHONMALLOC: unknown allocator",  // from a free-threaded build
          .adapter_for = python_imports_for,
          .reaches_every_probe = true,  // any script may start a Python

          .starts_threads =
              R"(\b(?:threading|_thread|ThreadPool\w*|to_thread|run_in_executor|multiprocessing)\b)",
          .package_version = distribution_version,
          .finishing_step = compile_library};
}

}  // namespace labrun

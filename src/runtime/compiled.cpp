// The rows of the compilers.
#include "runtime/compiled.hpp"

#include <algorithm>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "runtime/places.hpp"

namespace labrun {
namespace {

constexpr const char* go_question = R"(
root=$("$0" env GOROOT) && set -- $("$0" version) &&
printf '\nlabrun-answer\t%s\t%s\t1\t%s\t%s\n' "$root/bin/go" "${3#go}" "$root" "$root/src"
)";

constexpr const char* rust_question = R"(
root=$("$0" --print sysroot) && set -- $("$0" --version) &&
printf '\nlabrun-answer\t%s\t%s\t1\t%s\t%s\n' "$root/bin/rustc" "$2" "$root" "$root/lib/rustlib/src/rust/library"
)";

// Go mixes up its maps by itself, but the order of goroutines is often fixed for one number of processors.
void vary_go(int variation, bool /*gently*/, Variables& variables) {
  variables["GOMAXPROCS"] = variation % 2 == 1 ? "1" : "4";
}

// glibc then fills new and freed memory, so output that reads either one varies.
void vary_heap(int variation, bool /*gently*/, Variables& variables) {
  variables["MALLOC_PERTURB_"] = std::to_string(1 + (variation * 37 % 255));
}

// Left to itself, rustc reads the edition of 2015, and refuses a file whose name is no identifier.
void adapt_rust(const Facts& facts, const fs::path& /*script*/, std::vector<std::string>& words) {
  const auto lacks = [&](std::string_view flag) {
    return std::ranges::none_of(words, [&](const std::string& word) { return word.starts_with(flag); });
  };
  if (lacks("--edition") && facts.version >= Version{{1, 56}}) words.emplace_back("--edition=2021");
  if (lacks("--crate-name")) words.emplace_back("--crate-name=probe");
}

// `-v` tells the version, and lists the folders of headers, each after a space.
std::optional<Facts> read_c_reply(const fs::path& program, std::string_view output, std::string_view maker) {
  static const Regex version_line(R"((?m)\b(?:gcc|clang) version \d\S*)");
  const auto line = version_line.find(output);
  if (!line || !line->starts_with(maker)) return std::nullopt;
  std::string_view release = line->substr(line->rfind(' ') + 1);
  release = take_until(release, '-');  // the distribution's own revision
  Facts facts{program, std::string(release), *Version::of_release(release), true,
              program.parent_path().parent_path()};
  output.remove_prefix(std::min(output.find("#include <...>"), output.size()));
  for (take_until(output, '\n'); output.starts_with(" /");) {
    const std::string_view folder = take_until(output, '\n').substr(1);
    if (facts.library.empty() && contains(folder, "/c++")) {
      facts.library = folder;
    } else {
      facts.package_folders.emplace_back(folder);
    }
  }
  if (facts.library.empty()) return std::nullopt;
  return facts;
}

// The C++ driver would compile C as C++. And a program must find the libraries that it was linked with, which
// may be newer than the system's.
void adapt_c(const Facts& facts, const fs::path& script, std::vector<std::string>& words) {
  if (script.extension() == ".c") {
    const fs::path driver = words.front();
    const std::string name = driver.filename();
    const fs::path for_c =
        driver.parent_path() / replace_all(replace_all(name, "clang++", "clang"), "g++", "gcc");
    if (for_c != driver && is_executable(for_c)) {
      words.front() = for_c;
    } else {
      words.insert(words.begin() + 1, "-xc");
    }
  }
  if (is_system_prefix(facts.prefix)) return;
  const std::string libraries = facts.prefix / "lib";
  words.insert(words.end(), {"-isystem", facts.prefix / "include", "-L" + libraries, "-Xlinker", "-rpath",
                             "-Xlinker", libraries});
}

// A build is made once, so repeated attempts would not notice __TIME__.
Family c_family(Family row) {
  row.files = {"**.c", "**.cc", "**.cpp", "**.cxx"};
  row.series_parts = 1;
  row.question = {"{program}", "-xc++", "-E", "-v", "/dev/null"};
  row.build = {"{file}", "-o", "{out}", "{flags}"};
  row.adapt_build = adapt_c;
  row.environment = {{"SOURCE_DATE_EPOCH", "0"}};
  row.vary = vary_heap;
  return row;
}

}  // namespace

// Go keys its cache by content, so it is never stale; without it, every build would compile the library.
Family go_family() {
  return {.name = "go",
          .title = "Go",
          .programs = {"go"},
          .files = {"**.go"},
          .conda = {"go-nocgo"},
          .question = {"/bin/sh", "-c", go_question, "{program}"},
          .build = {"build", "-o", "{out}", "{flags}", "{file}"},
          .shelves = {{nullptr, "/usr/local/go", "bin"},
                      {nullptr, "/usr/lib", "go-*/bin"},
                      {nullptr, "~/sdk", "go*/bin"},
                      {"GOENV_ROOT", "~/.goenv", "versions/*/bin"},
                      {"GVM_ROOT", "~/.gvm", "gos/*/bin"},
                      {"ASDF_DATA_DIR", "~/.asdf", "installs/golang/*/go/bin"}},
          .environment = {{"GOCACHE", "{cache}/go"}, {"GOTOOLCHAIN", "local"}, {"CGO_ENABLED", "0"}},
          .masks = {"pointer"},
          .vary = vary_go};
}

Family rust_family() {
  return {.name = "rust",
          .title = "Rust",
          .programs = {"rustc"},
          .files = {"**.rs"},
          .conda = {"rust", "gcc"},  // it links with `cc`
          .question = {"/bin/sh", "-c", rust_question, "{program}"},
          .build = {"{file}", "-o", "{out}", "{flags}"},
          .adapt_build = adapt_rust,
          .shelves = {{"RUSTUP_HOME", "~/.rustup", "toolchains/*/bin"}},
          .shim = "rustup",
          .masks = {"internals"},
          .vary = vary_heap};
}

Family gcc_family() {
  return c_family({.name = "gcc",
                   .title = "GCC",
                   .programs = {"g++"},
                   .conda = {"gxx"},
                   .read_reply = [](const fs::path& program,
                                    std::string_view output) { return read_c_reply(program, output, "gcc"); },
                   .numbered_program = "g++-{}",
                   .shelves = {{nullptr, "/opt/rh", "gcc-toolset-*/root/usr/bin"}}});
}

// Clang uses GCC's library, and cannot read the headers of one that is years newer than itself.
Family clang_family() {
  return c_family(
      {.name = "clang",
       .title = "Clang",
       .programs = {"clang++"},
       .conda = {"clangxx", "gxx<13 before 16", "gxx<14 before 18", "gxx<15 before 20", "gxx<16 before 22"},
       .read_reply = [](const fs::path& program,
                        std::string_view output) { return read_c_reply(program, output, "clang"); },
       .numbered_program = "clang++-{}"});
}

}  // namespace labrun

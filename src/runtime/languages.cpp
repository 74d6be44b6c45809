#include "runtime/languages.hpp"

#include <algorithm>

#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

const std::vector<Language>& all_languages() {
  // Not `echo`, whose trace under `set -x` would end in the same text.
  constexpr std::string_view shell = R"(printf 'TEXT\n')";
  constexpr std::string_view javascript = R"(;globalThis.console.log("TEXT");)";
  static const std::vector<Language> languages = {
      {{"python", "py", "python3", "py3"},
       ".py",
       R"(__import__("builtins").print("TEXT", file=__import__("sys").__stdout__, flush=True))"},
      {.names = {"javascript", "js", "node"},
       .suffix = ".js",
       .print = javascript,
       .module_pattern =
           R"((?m)^(?:import\s*[\w{*"']|export\s|(?:(?:const|let|var) [^=\n]*= |for )?await\s))",
       .module_suffix = ".mjs"},
      {{"javascript", "mjs"}, ".mjs", javascript},
      {{"javascript", "cjs"}, ".cjs", javascript},
      {{"typescript", "ts"}, ".ts", javascript},
      {{"sh", "shell"}, ".sh", shell},
      {.names = {"bash"}, .suffix = ".sh", .print = shell, .first_line = "#!/usr/bin/env bash"},
      {.names = {"zsh"}, .suffix = ".sh", .print = shell, .first_line = "#!/usr/bin/env zsh"},
      {{"ruby", "rb"}, ".rb", R"(STDOUT.puts "TEXT"; STDOUT.flush)"},
      {{"perl", "pl"}, ".pl", R"(;{ local $| = 1; print STDOUT "TEXT\n"; })"},
      {{"php"}, ".php", R"(echo "TEXT\n";)", true},
      // These two need no header, and the second is a declaration, so it may stand outside a function too.
      {{"c"},
       ".c",
       R"({ extern int labrun_flush(void*) __asm__("fflush"); __builtin_puts("TEXT"); labrun_flush(0); })",
       true},
      {{"cpp", "c++", "cxx", "cc"},
       ".cpp",
       R"(extern int labrun_flush(void*) __asm__("fflush"); )"
       R"(static const int labrun_flushed __attribute__((unused)) = (__builtin_puts("TEXT"), labrun_flush({}));)",
       true},
      {{"cpp"}, ".cc"},
      {{"go", "golang"}, ".go", R"(fmt.Println("TEXT"))", true},
      {{"rust", "rs"}, ".rs", R"(println!("TEXT");)", true},
  };
  return languages;
}

}  // namespace

const Language* language_named(std::string_view name) {
  const auto found =
      std::ranges::find_if(all_languages(), [&](const Language& one) { return has(one.names, name); });
  return found != all_languages().end() ? &*found : nullptr;
}

std::string language_of_file(std::string_view file) {
  static const Regex word(R"(^\.[A-Za-z0-9]+$)");
  const std::string_view suffix = file.substr(without_extension(file).size());
  const auto known = std::ranges::find(all_languages(), suffix, &Language::suffix);
  if (known != all_languages().end()) return std::string(known->names.front());
  return word.found_in(suffix) ? std::string(suffix.substr(1)) : "text";
}

}  // namespace labrun

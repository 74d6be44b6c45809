#include "runtime/interpreter.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cctype>

#include "base/environment.hpp"
#include "base/strings.hpp"
#include "process/capture.hpp"

namespace labrun {
namespace {

constexpr std::string_view answer_mark = "labrun-answer\t";
constexpr const char* question = R"(
import os, site, sys
v = sys.version_info
standard = sys.implementation.name == "cpython" and "t" not in getattr(sys, "abiflags", "")
fields = ["\nlabrun-answer", sys.executable, sys.version.split()[0], "%d.%d.%d" % v[:3], str(int(standard))]
fields += [os.path.dirname(os.__file__)] + site.getsitepackages()
os.write(1, os.fsencode("\t".join(fields) + "\n"))
)";

std::optional<Interpreter> parse_answer(std::string_view answer) {
  const auto fields = split(answer, '\t');
  const auto version = fields.size() >= 5 ? Version::parse(fields[2]) : std::nullopt;
  if (!version) return std::nullopt;
  return Interpreter{fields[0], std::string(fields[1]),
                     *version,  fields[3] == "1",
                     fields[4], std::vector<fs::path>(fields.begin() + 5, fields.end())};
}

std::string file_stamp(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return "-";
  return fmt::format("{}:{}:{}.{};", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

// What a version manager bases its choice on.
std::string shim_choice(const fs::path& shim) {
  std::string choice = file_stamp(shim.parent_path().parent_path() / "version");
  for (const char* variable : {"PATH", "PYENV_VERSION", "ASDF_PYTHON_VERSION", "MISE_PYTHON_VERSION"}) {
    choice += environment_variable(variable);
  }
  choice +=
      file_stamp(home_folder() / ".tool-versions") + file_stamp(home_folder() / ".config/mise/config.toml");
  for (fs::path folder = fs::current_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    for (const char* name : {".python-version", ".tool-versions", "mise.toml", ".mise.toml"}) {
      if (const auto stamp = file_stamp(folder / name); stamp != "-") choice += stamp;
    }
  }
  return choice;
}

// Changes whenever the program could answer differently.
std::string stamp_of(const fs::path& program, std::string_view answer) {
  std::string facts = file_stamp(program) + file_stamp(answer.substr(0, answer.find('\t')));
  facts += file_stamp(program.parent_path().parent_path() / "pyvenv.cfg");
  if (is_shim(program)) facts += shim_choice(program);
  return std::to_string(std::hash<std::string>()(facts + question + std::string(answer)));
}

// As in the name of a .dist-info folder.
std::string canonical_package(std::string_view name) {
  std::string canonical(name);
  for (char& c : canonical) {
    c = c == '-' || c == '.' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return canonical;
}

std::string_view without_zero_parts(std::string_view version) {
  while (version.ends_with(".0")) version.remove_suffix(2);
  return version;
}

}  // namespace

bool Interpreter::has_package(std::string_view requirement) const {
  const std::string name = canonical_package(take_until(requirement, '='));
  take_until(requirement, '=');
  for (const auto& folder : site_folders) {
    for (const auto& entry : list_folder(folder)) {
      if (entry.extension() != ".dist-info" && entry.extension() != ".egg-info") continue;
      const std::string stem = entry.stem();
      const auto parts = split(stem, '-');
      if (parts.size() < 2 || canonical_package(parts[0]) != name) continue;
      return requirement.empty() || without_zero_parts(parts[1]) == without_zero_parts(requirement);
    }
  }
  return false;
}

bool is_shim(const fs::path& program) {
  return program.parent_path().filename() == "shims";
}

InterpreterCache::InterpreterCache() : file_(cache_home() / "labrun/interpreters.tsv") {
  const std::string content = read_file_or_empty(file_);
  // A line that was cut short has no newline.
  for (auto line : split_lines(std::string_view(content).substr(0, content.rfind('\n') + 1))) {
    const std::string program(take_until(line, '\t'));
    answers_[program] = line;
  }
}

std::vector<std::optional<Interpreter>> InterpreterCache::ask(const std::vector<fs::path>& programs) {
  std::vector<std::optional<Interpreter>> found(programs.size());
  std::vector<Command> commands;
  std::vector<std::size_t> asked;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const auto known = answers_.find(programs[i]);
    std::string_view answer = known != answers_.end() ? std::string_view(known->second) : "";
    const std::string_view stamp = take_until(answer, '\t');
    if (stamp == stamp_of(programs[i], answer)) {
      found[i] = parse_answer(answer);
    } else {
      commands.push_back(
          {{programs[i], "-I", "-B", "-c", question}, whole_environment(), fs::current_path()});
      asked.push_back(i);
    }
  }

  const auto replies = capture_all(commands);
  bool learned = false;
  for (std::size_t i = 0; i < asked.size(); ++i) {
    const fs::path& program = programs[asked[i]];
    const std::size_t mark = replies[i].output.find(answer_mark);
    if (mark == std::string::npos) continue;
    std::string_view rest = std::string_view(replies[i].output).substr(mark + answer_mark.size());
    const std::string_view answer = take_until(rest, '\n');
    found[asked[i]] = parse_answer(answer);
    // Any other script may choose its interpreter by rules that no stamp can follow.
    if (is_script(program) && !is_shim(program)) continue;
    answers_[program] = fmt::format("{}\t{}", stamp_of(program, answer), answer);
    learned = true;
  }
  if (learned) {
    std::string content;
    for (const auto& [program, answer] : answers_) {
      if (is_executable(program)) content += fmt::format("{}\t{}\n", program, answer);
    }
    save_state(file_, content);
  }
  return found;
}

}  // namespace labrun

#include "runtime/facts.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/environment.hpp"
#include "base/strings.hpp"
#include "process/capture.hpp"
#include "runtime/family.hpp"

namespace labrun {
namespace {

constexpr std::string_view answer_mark = "labrun-answer\t";
constexpr std::size_t most_answers = 2000;

std::optional<Facts> read_answer(std::string_view answer) {
  const auto fields = split(answer, '\t');
  const auto version = fields.size() >= 5 ? Version::of_release(fields[1]) : std::nullopt;
  if (!version) return std::nullopt;
  return Facts{fields[0],
               std::string(fields[1]),
               *version,
               fields[2] == "1",
               fields[3],
               fields[4],
               std::vector<fs::path>(fields.begin() + 5, fields.end())};
}

// Empty if the reply holds none.
std::string answer_in(std::string_view reply, const Family& family, const fs::path& program) {
  if (family.read_reply == nullptr) {
    const std::size_t mark = reply.find(answer_mark);
    reply = mark == std::string_view::npos ? "" : reply.substr(mark + answer_mark.size());
    return std::string(take_until(reply, '\n'));
  }
  const auto facts = family.read_reply(program, reply);
  if (!facts) return "";
  std::vector<std::string> fields = {facts->executable, facts->release, facts->is_standard ? "1" : "0",
                                     facts->prefix, facts->library};
  fields.insert(fields.end(), facts->package_folders.begin(), facts->package_folders.end());
  return join(fields, "\t");
}

bool is_in_shims_folder(const fs::path& program) {
  return program.parent_path().filename() == "shims";
}

std::string file_stamp(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return "-";
  return fmt::format("{}:{}:{}.{};", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

// The files that a version manager bases its choice on.
std::string shim_choice(const fs::path& shim, const Family& family, fs::path folder) {
  std::string choice = file_stamp(shim.parent_path().parent_path() / "version") +
                       file_stamp(home_folder() / ".tool-versions") +
                       file_stamp(home_folder() / ".config/mise/config.toml");
  const std::string own_file = fmt::format(".{}-version", family.name);
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    for (const char* name : {own_file.c_str(), ".tool-versions", "mise.toml", ".mise.toml"}) {
      if (const auto stamp = file_stamp(folder / name); stamp != "-") choice += stamp;
    }
  }
  return choice;
}

// Changes whenever the program could answer differently in the same environment.
std::string stamp_of(const fs::path& program, const Family& family, const fs::path& folder,
                     std::string_view answer) {
  std::string facts = file_stamp(program) + file_stamp(answer.substr(0, answer.find('\t')));
  facts += file_stamp(program.parent_path().parent_path() / "pyvenv.cfg");
  if (const auto known = read_answer(answer)) facts += file_stamp(known->library.parent_path());
  if (is_in_shims_folder(program)) facts += shim_choice(program, family, folder);
  return std::to_string(std::hash<std::string>()(facts + join(family.question) + std::string(answer)));
}

// A shim needs the user's own settings to choose, and nothing that changes from one shell to the next.
Variables variables_for_shims(const Variables& of_probes) {
  Variables variables = own_variables();
  for (const char* name : {"PWD", "OLDPWD", "SHLVL", "_"}) variables.erase(name);
  variables["PATH"] = of_probes.at("PATH");
  return variables;
}

}  // namespace

bool is_shim(const Family& family, const fs::path& program) {
  std::error_code ignored;
  return is_in_shims_folder(program) ||
         (!family.shim.empty() && fs::equivalent(program, program.parent_path() / family.shim, ignored));
}

// conda keeps a file NAME-VERSION-BUILD.json for each package, and neither of the last two holds a dash.
std::optional<std::string> package_version(const Family& family, const fs::path& program, const Facts& facts,
                                           std::string_view name) {
  if (auto version = family.package_version != nullptr ? family.package_version(facts, name) : std::nullopt)
    return version;
  for (const auto& record : list_folder(program.parent_path().parent_path() / "conda-meta")) {
    std::string stem = record.stem();
    stem.resize(std::min(stem.rfind('-'), stem.size()));
    const std::size_t dash = stem.rfind('-');
    if (dash != std::string::npos && stem.substr(0, dash) == name) return stem.substr(dash + 1);
  }
  return std::nullopt;
}

FactsCache::FactsCache(fs::path folder)
    : folder_(std::move(folder)), file_(cache_home() / "labrun/runtimes.tsv") {
  const std::string content = read_file_or_empty(file_);
  // A line that was cut short has no newline.
  for (auto line : split_lines(std::string_view(content).substr(0, content.rfind('\n') + 1))) {
    const std::string key(take_until(line, '\t'));
    answers_[key] = line;
  }
  if (answers_.size() > most_answers) answers_.clear();
}

std::vector<std::optional<Facts>> FactsCache::ask(const Family& family, const std::vector<fs::path>& programs,
                                                  const Variables& variables) {
  std::vector<fs::path> real = programs;
  for (auto& program : real) {
    if (!is_shim(family, program)) continue;
    const auto chosen = ask_directly(family, {program}, variables_for_shims(variables)).front();
    program = chosen ? chosen->executable : "";
  }
  return ask_directly(family, real, variables);
}

std::vector<std::optional<Facts>> FactsCache::ask_directly(const Family& family,
                                                           const std::vector<fs::path>& programs,
                                                           const Variables& variables) {
  const auto environment = environment_of(variables);
  const std::size_t setting = std::hash<std::string>()(join(environment, "\n"));
  const auto key_of = [&](const fs::path& program) {
    return fmt::format("{} {:x}", program.string(), setting);
  };
  std::vector<std::optional<Facts>> found(programs.size());
  std::vector<Command> commands;
  std::vector<std::size_t> asked;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const auto known = answers_.find(key_of(programs[i]));
    std::string_view answer = known != answers_.end() ? std::string_view(known->second) : "";
    const std::string_view stamp = take_until(answer, '\t');
    if (stamp == stamp_of(programs[i], family, folder_, answer)) {
      found[i] = read_answer(answer);
      continue;
    }
    // Any other program is asked where probes run: in a folder that tells it nothing.
    Command& command = commands.emplace_back(
        Command{family.question, environment, is_shim(family, programs[i]) ? folder_ : ""});
    std::ranges::replace(command.argv, std::string("{program}"), programs[i].string());
    asked.push_back(i);
  }

  const auto replies = capture_all(commands);
  bool learned = false;
  for (std::size_t i = 0; i < asked.size(); ++i) {
    const fs::path& program = programs[asked[i]];
    const std::string answer = answer_in(replies[i].output, family, program);
    found[asked[i]] = read_answer(answer);
    // Any other script or manager may choose its program by rules that no stamp can follow.
    if (!found[asked[i]] ||
        ((is_script(program) || is_shim(family, program)) && !is_in_shims_folder(program)))
      continue;
    answers_[key_of(program)] = fmt::format("{}\t{}", stamp_of(program, family, folder_, answer), answer);
    learned = true;
  }
  if (learned) save();
  return found;
}

void FactsCache::save() const {
  std::string content;
  for (const auto& [key, answer] : answers_) {
    if (is_executable(key.substr(0, key.rfind(' ')))) content += fmt::format("{}\t{}\n", key, answer);
  }
  save_state(file_, content);
}

}  // namespace labrun

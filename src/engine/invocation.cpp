#include "engine/invocation.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

// In one pass, so that a path with "{id}" in it stays as it is.
std::string expand(std::string_view word, const Job& job) {
  std::string result;
  while (!word.empty()) {
    std::size_t used = 1;
    if (word.starts_with("{lab}")) {
      result += job.lab->root.native();
      used = 5;
    } else if (word.starts_with("{file}")) {
      result.append(job.lab->probes_dir.native()).append("/").append(job.probe->file);
      used = 6;
    } else if (word.starts_with("{id}")) {
      result += job.probe->file_id;
      used = 4;
    } else {
      result += word[0];
    }
    word.remove_prefix(used);
  }
  return result;
}

// Python's variables are set for every runtime, since a script or a launcher may start a Python too.
std::vector<std::string> environment_for(const Job& job, int variation) {
  const Settings& settings = *job.probe->settings;
  std::map<std::string, std::string> variables = {
      {"PATH", environment_variable("PATH")},
      {"HOME", home_folder()},
      {"LANG", "C.UTF-8"},
      {"TZ", "UTC"},
      {"NO_COLOR", "1"},
      {"TERM", "dumb"},
      {"PYTHONUNBUFFERED", "1"},
      {"PYTHONDONTWRITEBYTECODE", "1"},
      {"PYTHONNOUSERSITE", "1"},
      {"PYTHONHASHSEED", std::to_string(variation)},
  };
  if (variation != 0 && variation % 4 != 2) variables["PYTHONMALLOC"] = "malloc";
  // This hides the standard library's bytecode as well and makes starts slow, so it is not the rule.
  if (job.lab->has_outdated_bytecode) variables["PYTHONPYCACHEPREFIX"] = "/dev/null";
  for (const auto& name : settings.pass_env) {
    if (const char* value = std::getenv(name.c_str())) variables[name] = value;
  }
  for (const auto& [name, value] : settings.env) variables[name] = expand(value, job);

  std::vector<std::string> environment;
  environment.reserve(variables.size());
  for (const auto& [name, value] : variables) environment.push_back(fmt::format("{}={}", name, value));
  return environment;
}

}  // namespace

fs::path program_of(const Job& job) {
  if (!job.installation->program.empty()) return job.installation->program;
  const std::string name = expand(job.runtime->command.front(), job);
  return contains(name, "/") ? job.lab->root / name : find_program(name).value_or(name);
}

Command command_for(const Job& job, const fs::path& scratch, int variation) {
  const Settings& settings = *job.probe->settings;
  Command command{
      {program_of(job)}, environment_for(job, variation), scratch, settings.timeout, settings.output_limit};
  for (const auto& word : std::span(job.runtime->command).subspan(1))
    command.argv.push_back(expand(word, job));
  for (const auto& word : settings.args) command.argv.push_back(expand(word, job));
  return command;
}

std::vector<MaskedPath> masked_paths(const Job& job, const fs::path& scratch) {
  std::vector<MaskedPath> paths = {{job.lab->root, "<lab>"}, {scratch, "<tmp>"}};
  if (!job.lab->probes_dir.native().starts_with(job.lab->root.native() + "/") &&
      job.lab->probes_dir != job.lab->root) {
    paths.push_back({job.lab->probes_dir, "<lab>/" + job.lab->relative(job.lab->probes_dir)});
  }
  if (const auto& python = job.installation->python) {
    paths.push_back({python->stdlib, "<stdlib>"});
    for (const auto& folder : python->site_folders) paths.push_back({folder, "<site>"});
  }
  return paths;
}

void fill_scratch(const Job& job, const fs::path& scratch) {
  for (const auto& file : job.probe->settings->copy) {
    std::error_code error;
    fs::create_directories((scratch / file).parent_path(), error);
    const auto options = fs::copy_options::recursive | fs::copy_options::skip_existing;
    if (!error) fs::copy(job.lab->root / file, scratch / file, options, error);
    if (error) fail("cannot copy {} for {}: {}", file.string(), job.probe->id, error.message());
  }
}

}  // namespace labrun

#include "record/typed_command.hpp"

#include "base/environment.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/launch.hpp"

namespace labrun {
namespace {

using Words = std::vector<std::string>;

// The runtime's own words, which name a program as lab.json does and not by where it was found.
Words declared_words(const Words& command, const Runtime& runtime) {
  Words words;
  for (const auto& word : command) {
    if (word != "{flags}" || runtime.family == nullptr) {
      words.push_back(word);
    } else {
      words.insert(words.end(), runtime.flags.begin(), runtime.flags.end());
    }
  }
  return words;
}

Words build_words(const Job& job) {
  const Family* const family = job.runtime->family;
  Words words = declared_words(job.runtime->build, *job.runtime);
  if (family == nullptr || family->adapt_build == nullptr || !has(family->programs, words.front()))
    return words;
  Facts facts = *job.found->facts;
  facts.prefix = "/usr";  // a reader's compiler needs no help to find its libraries
  family->adapt_build(facts, job.script, words);
  return words;
}

Words run_words(const Job& job) {
  Words words = declared_words(job.runtime->command, *job.runtime);
  const Words& arguments = job.settings().args;
  words.insert(words.end(), arguments.begin(), arguments.end());
  if (!job.runtime->obeys_first_line) return words;
  // The program of its #! line, which may have an argument.
  Words start = arguments_of(job);
  start.resize(start.size() - (words.size() - 1));
  start.front() = fs::path(start.front()).filename();
  if (start.size() > 1 && start.front() == "env" && !start[1].starts_with('-')) start.erase(start.begin());
  words.insert(words.erase(words.begin()), start.begin(), start.end());
  return words;
}

std::string line_of(Words words, const Job& job, const fs::path& script) {
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {"{lab}", "."}, {"{out}", script.stem()}, {"{id}", job.probe->file_id}, {"{file}", script}};
  const std::string home = (home_folder() / "").lexically_normal();
  const bool runs_a_file = words.front().starts_with('{');
  for (auto& word : words) {
    if (home != "/") word = replace_all(word, home, "~/");
    for (const auto& [name, value] : spellings) word = replace_all(word, name, value);
    if (&word == &words.front() && runs_a_file && !contains(word, "/")) word.insert(0, "./");
    word = word.starts_with("~/") ? "~/" + shell_quote(word.substr(2)) : shell_quote(word);
  }
  return join(words, " ");
}

}  // namespace

std::string typed_command(const Job& job, const fs::path& script) {
  const Settings& settings = job.settings();
  Words steps;
  if (!job.runtime->build.empty()) steps.push_back(line_of(build_words(job), job, script));
  if (!settings.build_fails) steps.push_back(line_of(run_words(job), job, script));
  if (!settings.input.empty()) steps.back() += " < " + shell_quote(settings.input.native());
  return printable(join(steps, " && "));
}

}  // namespace labrun

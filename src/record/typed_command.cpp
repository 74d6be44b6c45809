#include "record/typed_command.hpp"

#include "base/environment.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "engine/launch.hpp"

namespace labrun {
namespace {

std::string for_reader(const std::string& word, const Job& job) {
  const fs::path& home = home_folder();
  std::vector<MaskedPath> paths = {{job.script, job.script.filename()}, {job.lab->root, "."}, {home, "~"}};
  std::string shown = word;
  mask_paths(shown, spellings_of(paths));
  return shown.starts_with("~/") && !word.starts_with('~') ? "~/" + shell_quote(shown.substr(2))
                                                           : shell_quote(shown);
}

}  // namespace

std::string typed_command(const Job& job) {
  std::vector<std::string> words = arguments_of(job);
  const fs::path program = words.front();
  // Where this machine has the program is nothing to a reader.
  const std::string& declared = job.runtime->command.front();
  if (!contains(declared, "/") && !contains(declared, "{"))
    words.front() = job.runtime->obeys_first_line ? program.filename().native() : declared;
  if (job.runtime->obeys_first_line && words.front() == "env") words.erase(words.begin());
  for (auto& word : words) word = for_reader(word, job);
  if (program == job.script) words.front().insert(0, "./");
  if (const fs::path& input = job.settings().input; !input.empty())
    words.push_back("< " + shell_quote(input.native()));
  return printable(join(words, " "));
}

}  // namespace labrun

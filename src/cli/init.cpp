#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/starter.hpp"
#include "golden/gate.hpp"
#include "lab/adoption.hpp"
#include "lab/discovery.hpp"
#include "runtime/finder.hpp"

namespace labrun {
namespace {

std::string render_list(const std::vector<std::string>& items) {
  constexpr std::size_t most_shown = 20;
  std::string out;
  for (const auto& item : std::span(items).first(std::min(items.size(), most_shown))) {
    out += fmt::format("  {}\n", printable(item));
  }
  return items.size() > most_shown ? out + fmt::format("  and {} more\n", items.size() - most_shown) : out;
}

using Steps = std::vector<std::pair<std::string, std::string_view>>;

std::string render_steps(Steps steps, const fs::path& folder, const Style& style) {
  if (!fs::equivalent(folder, ".")) steps.insert(steps.begin(), {"cd " + shell_quote(folder.native()), ""});
  std::string out = "\n" + style.bold("next:") + "\n";
  for (const auto& [command, effect] : steps) {
    const std::string line = effect.empty() ? command : fmt::format("{}  # {}", pad(command, 22), effect);
    out += fmt::format("  {}\n", printable(line));
  }
  return out;
}

bool can_run(const fs::path& folder, const std::string& probe) {
  const auto runtimes = built_in_runtimes();
  return Finder(fs::canonical(folder)).find(*runtimes_taking(runtimes, folder, probe).front()).state ==
         Found::State::found;
}

// Its goldens and the regions of its record come from real runs.
int start_lab(const fs::path& folder, Console& console) {
  const std::string record = "records/hello.md";
  std::vector<std::string> files = {"lab.json", "probes/hello.sh", record};
  if (can_run(folder, "masks.py")) files.emplace_back("probes/masks.py");
  if (!list_folder(folder / "expected").empty() || fs::exists(fs::symlink_status(folder / record))) {
    fail("{} already has {} or files in expected/; give the lab a folder of its own, as in `labrun init lab`",
         fs::canonical(folder).string(), record);
  }
  std::vector<Edit> edits;
  edits.reserve(files.size());
  for (const auto& file : files)
    edits.push_back({Edit::Kind::starter, folder / file, std::string(starter_file(file))});
  Gate().apply(edits);
  console.print("created\n" + render_list(files) + "\n");

  Options options{.lab = folder};
  if (const int status = bless_command(options, console); status != exit_passed) return status;
  options.operands = {folder / record};
  if (const int status = record_command(options, console); status != exit_passed) return status;
  console.print(render_steps({{"labrun", "check every probe against its golden"},
                              {"labrun hello", "edit probes/hello.sh, and see what changes"},
                              {"labrun bless", "accept the new output"},
                              {"labrun record", "bring records/hello.md up to date"}},
                             folder, console.style()));
  return exit_passed;
}

int adopt_scripts(const fs::path& folder, const Adoption& adoption, Console& console) {
  const std::string settings = adoption_settings(adoption, starter_file("adopted.json.in"));
  load_lab(folder, settings);
  Gate().apply({{Edit::Kind::starter, folder / "lab.json", settings}});
  std::vector<std::string> left_out;
  left_out.reserve(adoption.excluded.size());
  for (const auto& [glob, reason] : adoption.excluded)
    left_out.push_back(fmt::format("{}: {}", glob, reason));

  console.print(fmt::format("created lab.json, which makes {} of\n{}",
                            count_of(adoption.scripts.size(), "probe"), render_list(adoption.scripts)));
  if (!adoption.goldens.empty()) {
    console.print(fmt::format("and {} of\n{}", count_of(adoption.goldens.size(), "golden"),
                              render_list(adoption.goldens)));
  }
  if (!adoption.other_goldens.empty()) {
    console.print(fmt::format("but not of these, until they are named {} too\n{}", adoption.expected_name,
                              render_list(adoption.other_goldens)));
  }
  if (!left_out.empty()) console.print("and excludes\n" + render_list(left_out));
  console.print(
      fmt::format("\n{} `labrun` and `labrun bless` run every probe, with your permissions.\n"
                  "First add to \"exclude\" in lab.json any script that should not be run.\n",
                  console.style().yellow("Nothing has been run.")));
  Steps steps = {{"labrun list", "see what would run"},
                 {"labrun bless --settle", "store each script's output, with the settings that it needs"},
                 {"labrun", "check every script against what was stored"}};
  if (!adoption.goldens.empty())
    steps.insert(steps.begin() + 1, {"labrun", "see which goldens differ, before a bless replaces them"});
  console.print(render_steps(std::move(steps), folder, console.style()));
  return exit_passed;
}

}  // namespace

int init_command(const Options& options, Console& console) {
  const fs::path folder = options.operands.empty() ? "." : options.operands.front();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail("cannot make the folder \"{}\": {}", folder.string(), error.message());

  if (fs::exists(fs::symlink_status(folder / "lab.json")) || !list_folder(folder / "probes").empty()) {
    console.print(printable(fmt::format("{} is a lab already, so nothing was changed\n",
                                        fs::canonical(folder).string())) +
                  render_steps({{"labrun list", "see its probes"}}, folder, console.style()));
    return exit_passed;
  }
  const Adoption adoption = survey_folder(folder);
  return adoption.scripts.empty() ? start_lab(folder, console) : adopt_scripts(folder, adoption, console);
}

}  // namespace labrun

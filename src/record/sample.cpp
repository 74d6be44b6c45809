#include "record/sample.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

// Stands for a folder that a path is relative to. No printable text holds it.
constexpr std::string_view here = "\x01";

std::vector<MaskedPath> paths_for_readers(const Result& result) {
  const Job& job = *result.job;
  const std::map<std::string, std::string> spellings = {{"<home>", "~"},
                                                        {"<tmpdir>", "/tmp"},
                                                        {"<tmp>/..", ".."},
                                                        {"<interpreter>", job.found->program.filename()},
                                                        {"<prefix>/bin", std::string(here) + "/bin"}};
  std::vector<MaskedPath> paths = {{job.script.parent_path(), std::string(here)}};
  for (const auto& [path, placeholder, is_private] : result.context.paths) {
    const auto spelling = spellings.find(placeholder);
    paths.push_back({path, spelling != spellings.end() ? spelling->second : std::string(here), is_private});
  }
  return paths;
}

// Those that tidy the output or keep it private. The others hide what varies.
MaskSet masks_that_stay() {
  MaskSet masks = 0;
  for (const char* name : {"ansi", "terminal", "progress", "traceback", "path"}) masks |= mask_named(name);
  return masks;
}

}  // namespace

Sample::Sample(const Result& result) {
  const Settings& settings = result.job->settings();
  if (!settings.capture.empty()) fail("sample=yes cannot show the files that this probe captures");
  Rules rules = settings.rules;
  rules.masks = (rules.masks & masks_that_stay()) | mask_named("path");
  Normaliser::Context context = result.context;
  context.paths = paths_for_readers(result);
  Normaliser normaliser(rules, std::move(context));
  normaliser.feed(result.raw);
  text_ = normaliser.finish(result.exit != 0 ? split_lines(result.form.text).back() : "").text;

  static const Regex relative_path(R"(\x01/([^\s:"'<>(),\x01]*))");
  std::set<std::string> paths;
  relative_path.rewrite_groups(text_, [&](std::string_view path) { return *paths.emplace(path).first; });
  text_ = replace_all(replace_all(text_, std::string(here) + "/", ""), here, ".");

  // The true version is shown in any excerpt, and `replace` has been applied.
  blur_ = settings.rules;
  blur_.masks &= ~(masks_that_stay() | mask_named("version"));
  blur_.replace.clear();
  // The `line` mask knows a source file by the placeholder that its path begins with.
  std::vector<std::string> patterns;
  for (const auto& path : paths) {
    constexpr std::size_t most_paths = 500;
    if (!path.empty() && patterns.size() < most_paths) patterns.push_back(Regex::quote(path));
  }
  if (!patterns.empty()) blur_.replace.push_back({Regex(join(patterns, "|")), R"(<lab>/\0)"});
}

std::string Sample::blurred(std::string_view lines) const {
  // An excerpt that shows placeholders is no sample, although it has the same normal form.
  std::string text(lines);
  placeholder_pattern().replace(text, R"(\0!)");
  return normalise(text, blur_, {.escapes = false});
}

}  // namespace labrun

#include "lab/other_runtimes.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"
#include "lab/select.hpp"

namespace labrun {
namespace {

// All that two runtimes of a family can differ in, but for their version.
auto recipe_of(const Runtime& runtime) {
  return std::tuple(texts_of(runtime.packages), runtime.command, runtime.build, runtime.flags, runtime.env,
                    runtime.version_command, runtime.prepare);
}

bool takes(const Runtime& runtime, const std::string& file) {
  return std::ranges::any_of(runtime.files, [&](const Regex& glob) { return glob.found_in(file); });
}

// What the probe's runtime is to be like. Null if the requested one cannot run it.
const Runtime* model_for(const Probe& probe, const Runtime& requested) {
  std::vector<const Runtime*> akin;
  std::ranges::copy_if(probe.runtimes, std::back_inserter(akin),
                       [&](const Runtime* own) { return own->family == requested.family; });
  if (akin.empty()) return takes(requested, probe.file) ? &requested : nullptr;
  const auto namesake = std::ranges::find(akin, requested.name, &Runtime::name);
  if (namesake != akin.end()) return *namesake;
  return has(akin, probe.primary) ? probe.primary : akin.front();
}

// An entry ID@RUNTIME holds for a runtime of that very name, as an override does.
std::shared_ptr<const Settings> settings_for(const Probe& probe, const Runtime& model,
                                             const Runtime& runtime) {
  const auto own = probe.own_settings.find(&model);
  if (model.name == runtime.name && own != probe.own_settings.end()) return own->second;
  if (runtime.family->masks.empty()) return probe.settings;
  Settings settings = *probe.settings;
  add_default_masks(runtime.family->masks, settings);
  return std::make_shared<const Settings>(std::move(settings));
}

// One runtime of the new lab, and the probes that it takes, each with its own model.
struct Column {
  Runtime runtime;
  std::vector<std::pair<const Probe*, const Runtime*>> probes;
};

std::vector<Column> columns_for(const Runtime& requested, const std::vector<const Probe*>& probes) {
  std::vector<Column> columns;
  for (const auto* probe : probes) {
    const Runtime* const model = model_for(*probe, requested);
    if (model == nullptr) continue;
    auto column = std::ranges::find(columns, recipe_of(*model),
                                    [](const Column& one) { return recipe_of(one.runtime); });
    if (column == columns.end()) column = columns.insert(column, {*model});
    column->probes.emplace_back(probe, model);
  }
  if (columns.empty()) fail("--on names {}, which takes none of the selected probes", requested.wanted());
  for (auto& [runtime, taken] : columns) {
    const bool needs_telling_apart = columns.size() > 1 && recipe_of(runtime) != recipe_of(requested);
    runtime.name = needs_telling_apart ? runtime.name + "-" + requested.name : requested.name;
    runtime.version = requested.version;
    runtime.path.clear();
  }
  return columns;
}

void use_columns(Lab& lab, const std::vector<Column>& columns) {
  std::vector<Runtime> runtimes;
  runtimes.reserve(columns.size());
  std::map<const Probe*, Probe> probes;  // in the order of their ids, as they were
  for (const auto& column : columns) {
    const Runtime& runtime = runtimes.emplace_back(column.runtime);
    for (const auto& [old, model] : column.probes) {
      const Probe bare{old->id, old->file_id, old->file, old->settings, {}, &runtime, {}, old->snippet};
      Probe& probe = probes.try_emplace(old, bare).first->second;
      probe.runtimes.push_back(&runtime);
      probe.own_settings[&runtime] = settings_for(*old, *model, runtime);
    }
  }
  lab.probes.clear();
  for (auto& [old, probe] : probes) lab.probes.push_back(std::move(probe));
  lab.runtimes = std::move(runtimes);
}

}  // namespace

Lab on_other_runtimes(Lab lab, const std::vector<std::string>& selectors,
                      const std::vector<Runtime>& runtimes) {
  const auto selected = select_probes(lab, selectors);
  std::vector<Column> columns;
  for (const auto& runtime : runtimes)
    std::ranges::move(columns_for(runtime, selected), std::back_inserter(columns));
  const auto is_taken = [&](const Probe* probe) {
    return std::ranges::any_of(runtimes,
                               [&](const Runtime& one) { return model_for(*probe, one) != nullptr; });
  };
  for (const auto& selector : selectors) {
    if (std::ranges::none_of(select_probes(lab, selector), is_taken))
      fail("no runtime of --on takes {}", selector);
  }
  use_columns(lab, columns);
  return lab;
}

Lab lab_of_files(const std::vector<std::string>& files, const std::vector<Runtime>& runtimes) {
  std::set<fs::path> paths;
  for (const fs::path file : files)
    paths.insert(fs::canonical(fs::absolute(file).parent_path()) / file.filename());
  Lab lab{.root = paths.begin()->parent_path(), .is_loose = true};
  while (!is_inside(*paths.rbegin(), lab.root) && lab.root.has_relative_path())
    lab.root = lab.root.parent_path();
  lab.probes_dir = lab.root;
  lab.expected_dir = state_home() / "labrun/no-goldens";
  lab.json = std::make_unique<const JsonNode>(JsonNode::parse("{}", "lab.json"));

  const auto settings = std::make_shared<const Settings>();
  const bool is_one_family =
      std::ranges::count(runtimes, runtimes.front().family, &Runtime::family) == std::ssize(runtimes);
  for (const auto& path : paths) {
    const std::string file = path.lexically_relative(lab.root);
    if (printable(file) != file)
      fail("{}: a probe's name must be UTF-8, with no control character", printable(file));
    Probe& probe = lab.probes.emplace_back(Probe{file, std::string(without_extension(file)), file, settings});
    // With no choice of family, the file's suffix need not say what it is, so long as it names no other.
    const auto claims = [&](const Family& family) { return takes(runtime_of(family, std::nullopt), file); };
    if (is_one_family && std::ranges::none_of(all_families(), claims)) probe.runtimes = {&runtimes.front()};
  }
  std::ranges::sort(lab.probes, {}, &Probe::id);
  return on_other_runtimes(std::move(lab), files, runtimes);
}

}  // namespace labrun

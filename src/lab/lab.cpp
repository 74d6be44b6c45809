#include "lab/lab.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "lab/discovery.hpp"
#include "lab/runtime_settings.hpp"
#include "lab/words.hpp"

namespace labrun {
namespace {

constexpr std::size_t settings_limit = mebibyte;

bool holds_lab(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(folder / "lab.json", ignored)) ||
         fs::is_directory(folder / "probes", ignored);
}

fs::path read_folder(const Lab& lab, std::string_view key, std::string_view standard) {
  const JsonNode* node = lab.json->find(key);
  return (lab.root / (node != nullptr ? node->string() : standard) / "").lexically_normal().parent_path();
}

std::string read_address(const JsonNode& node) {
  const std::string& address = node.string();
  if (!address.starts_with("https://") && !address.starts_with("http://")) {
    node.reject("must be an address that begins with https:// or http://");
  }
  return address.ends_with('/') ? address : address + "/";
}

void read_golden_name(const JsonNode& node, Lab& lab) {
  static const Regex form(R"(^\{(?:id|file)\}[\w.-]*\.\w+$)");
  if (!form.found_in(node.string()))
    node.reject(R"(must be {id} or {file} and then a suffix, like "{id}.out" or "{file}.exp")");
  lab.goldens_named_by_file = node.string().starts_with("{file}");
  lab.golden_ending = node.string().substr(node.string().find('}') + 1);
}

}  // namespace

const Settings& Probe::settings_on(const Runtime& runtime) const {
  // Where `run` falls back on the program on PATH, that one takes the primary's place.
  const bool is_fallback = runtime.place.empty() && !runtime.version && !has(runtimes, &runtime);
  const auto own = own_settings.find(is_fallback ? primary : &runtime);
  return own != own_settings.end() ? *own->second : *settings;
}

std::string Lab::relative(const fs::path& path) const {
  const std::string& whole = path.native();
  const std::size_t length = root.native().size();
  if (whole.starts_with(root.native()) && whole[length] == '/') return whole.substr(length + 1);
  return path.lexically_relative(root);
}

const Probe* Lab::find_probe(std::string_view id) const {
  const auto found = std::ranges::lower_bound(probes, id, {}, &Probe::id);
  return found != probes.end() && found->id == id ? &*found : nullptr;
}

const Runtime* Lab::find_runtime(std::string_view name) const {
  const auto found = std::ranges::find(runtimes, name, &Runtime::name);
  return found != runtimes.end() ? &*found : nullptr;
}

const Runtime& Lab::runtime_named(std::string_view name) const {
  if (const Runtime* runtime = find_runtime(name)) return *runtime;
  fail("unknown runtime \"{}\"{}", name, suggest_or_list(name, runtime_names()));
}

std::vector<std::string> Lab::probe_ids() const {
  std::vector<std::string> ids(probes.size());
  std::ranges::transform(probes, ids.begin(), &Probe::id);
  return ids;
}

std::vector<std::string> Lab::runtime_names() const {
  std::vector<std::string> names(runtimes.size());
  std::ranges::transform(runtimes, names.begin(), &Runtime::name);
  return names;
}

std::optional<fs::path> find_lab(const fs::path& start) {
  for (fs::path folder = start;; folder = folder.parent_path()) {
    if (holds_lab(folder)) return folder;
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

std::vector<std::string> lab_keys() {
  return {"$schema",      "primary", "runtimes", "defaults",   "probes",        "records",  "probes_dir",
          "expected_dir", "exclude", "words",    "repository", "expected_name", "installer"};
}

std::optional<std::string> read_settings(const fs::path& root) {
  std::error_code ignored;
  return fs::is_directory(root, ignored) ? read_file_if_present(root / "lab.json", settings_limit)
                                         : std::nullopt;
}

Lab load_lab(const fs::path& root) {
  return load_lab(root, read_settings(root));
}

Lab load_lab(const fs::path& root, const std::optional<std::string>& settings) {
  Lab lab;
  std::error_code error;
  lab.root = fs::canonical(root, error);
  if (error) fail("cannot open the lab {}: {}", root.string(), error.message());
  if (!settings && !holds_lab(lab.root))
    fail("{} is not a lab: it has no lab.json and no probes folder", root.string());

  lab.json = std::make_unique<const JsonNode>(JsonNode::parse(settings.value_or("{}"), "lab.json"));
  lab.json->allow_only(lab_keys());
  lab.probes_dir = read_folder(lab, "probes_dir", "probes");
  lab.expected_dir = read_folder(lab, "expected_dir", "expected");
  if (const JsonNode* node = lab.json->find("probes_dir");
      node != nullptr && !fs::is_directory(lab.probes_dir)) {
    node->reject(fmt::format("there is no folder \"{}\"", node->string()));
  }
  if (const JsonNode* name = lab.json->find("expected_name")) read_golden_name(*name, lab);
  if (const JsonNode* records = lab.json->find("records")) lab.records = records->strings();
  if (const JsonNode* words = lab.json->find("words")) lab.words = read_words(*words);
  if (const JsonNode* repository = lab.json->find("repository")) lab.repository = read_address(*repository);
  lab.runtimes = read_runtimes(*lab.json);
  discover_probes(lab);
  return lab;
}

}  // namespace labrun

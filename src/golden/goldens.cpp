#include "golden/goldens.hpp"

#include "base/unicode.hpp"

namespace labrun {

fs::path golden_path(const Lab& lab, const Probe& probe, const Runtime* runtime) {
  std::string path = lab.expected_dir.native() + "/" + probe.id;
  if (lab.goldens_named_by_file) path += probe.file.substr(probe.file_id.size());
  path += lab.golden_ending;
  if (runtime != nullptr) path.insert(path.size() - lab.golden_suffix().size(), "@" + runtime->name);
  return path;
}

std::string golden_text(std::string bytes, std::string_view file_name) {
  std::string text = as_plain_text(std::move(bytes), file_name);
  text.resize(text.find_last_not_of("\r\n") + 1);
  if (!text.empty()) text += '\n';
  return text;
}

std::optional<std::string> read_golden(const Lab& lab, const Probe& probe, const Runtime* runtime) {
  const fs::path path = golden_path(lab, probe, runtime);
  std::size_t limit = probe.settings->output_limit;
  for (const auto& [other, settings] : probe.own_settings) limit = std::max(limit, settings->output_limit);
  auto bytes = read_file_if_present(path, 2 * limit + mebibyte);  // CRLF can double a golden
  if (!bytes) return std::nullopt;
  return golden_text(std::move(*bytes), lab.relative(path));
}

Expectation read_expectation(const Lab& lab, const Probe& probe, const Runtime& runtime) {
  if (auto own = read_golden(lab, probe, &runtime)) {
    return {lab.relative(golden_path(lab, probe, &runtime)), std::move(own)};
  }
  return {lab.relative(golden_path(lab, probe)), read_golden(lab, probe)};
}

bool has_expectation(const Lab& lab, const Probe& probe, const Runtime& runtime) {
  std::error_code ignored;
  return fs::exists(golden_path(lab, probe), ignored) ||
         fs::exists(golden_path(lab, probe, &runtime), ignored);
}

}  // namespace labrun

#include "lab/neighbours.hpp"

#include "base/walk.hpp"

namespace labrun {

const std::set<std::string, std::less<>>& Neighbours::beside(const Probe& probe) {
  const auto [known, is_new] = names_.try_emplace(lab_.path_of(probe).parent_path());
  for (const auto& path : is_new ? list_folder(known->first) : std::vector<fs::path>()) {
    const std::string file = path.lexically_relative(lab_.probes_dir);
    const Probe* const namesake = lab_.find_probe(without_extension(file));
    if ((namesake == nullptr || namesake->file != file) && path != lab_.expected_dir &&
        path != lab_.root / "lab.json")
      known->second.insert(path.filename());
  }
  return known->second;
}

bool Neighbours::are_named_by(const Probe& probe) {
  // A name with no dot could be any word, unless it is quoted or begins a path.
  static const Regex mention(R"([\pL\pN_-]+(?:(?:\.[\pL\pN_-]+)+|/)|"[^"\n/]+"|'[^'\n/]+')");
  if (probe.snippet || beside(probe).empty()) return false;
  const auto& names = beside(probe);
  const std::string source = read_file_or_empty(lab_.path_of(probe));
  for (std::size_t from = 0; auto found = mention.find(source, from);) {
    const bool is_quoted = found->front() == '"' || found->front() == '\'';
    from = static_cast<std::size_t>(found->data() - source.data()) + (is_quoted ? 1 : found->size());
    if (is_quoted || found->ends_with('/')) found->remove_suffix(1);
    if (names.contains(found->substr(is_quoted ? 1 : 0))) return true;
  }
  return false;
}

}  // namespace labrun

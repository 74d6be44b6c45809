#include "lab/select.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <unordered_set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

using Selection = std::vector<const Probe*>;

template <typename Predicate>
Selection probes_where(std::span<const Probe> probes, Predicate predicate) {
  Selection found;
  for (const auto& probe : probes) {
    if (predicate(probe)) found.push_back(&probe);
  }
  return found;
}

std::span<const Probe> ids_starting(const Lab& lab, std::string_view prefix) {
  const auto head = [&](const Probe& probe) { return std::string_view(probe.id).substr(0, prefix.size()); };
  return std::ranges::equal_range(lab.probes, prefix, {}, head);
}

// `name` is a file or a folder, relative to the probes folder.
Selection by_name(const Lab& lab, std::string name) {
  if (name.ends_with('/')) name.pop_back();
  if (name == ".") return probes_where(lab.probes, [](const Probe&) { return true; });
  return probes_where(ids_starting(lab, without_extension(name)), [&](const Probe& probe) {
    return probe.file == name || probe.file.starts_with(name + "/");
  });
}

Selection by_path(const Lab& lab, const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error)) return {};
  // A probe may itself be a link, so first resolve only the folders above it.
  const fs::path whole = fs::absolute(path);
  for (const auto& real :
       {fs::canonical(whole.parent_path(), error) / whole.filename(), fs::canonical(whole, error)}) {
    if (real == lab.root) return by_name(lab, ".");
    auto found =
        by_name(lab, real.lexically_normal().lexically_relative(fs::canonical(lab.probes_dir, error)));
    for (const auto& probe : lab.probes) {
      if (probe.snippet && is_inside(lab.path_of(probe), real) && !has(found, &probe))
        found.push_back(&probe);
    }
    if (!found.empty()) return found;
  }
  return {};
}

Selection by_glob(const Lab& lab, const std::string& selector) {
  if (!Regex::is_glob(selector)) return {};
  const Regex glob = Regex::from_glob(selector);
  const std::string folder = lab.relative(lab.probes_dir) + "/";
  return probes_where(lab.probes, [&](const Probe& probe) {
    return glob.found_in(probe.id) || glob.found_in(probe.file_id) || glob.found_in(probe.file) ||
           glob.found_in(folder + probe.file);
  });
}

Selection by_prefix(Selection starting, const std::string& selector) {
  if (std::ranges::adjacent_find(starting, std::not_equal_to(), &Probe::file) == starting.end())
    return starting;
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> ids;
  for (const auto* probe : std::span(starting).first(std::min(starting.size(), most_shown)))
    ids.push_back(probe->id);
  fail("\"{}\" is ambiguous: it begins {}{}; for all of them, use {}", selector, join(ids),
       starting.size() > most_shown ? " and more" : "", shell_quote(selector + "**"));
}

enum class Origin { command_line, marker };

bool ends_at_a_word(std::string_view id, std::size_t length) {
  const auto is_part = [&](std::size_t at) {
    const auto byte = static_cast<unsigned char>(id[at]);
    return byte >= 0x80 || std::isalnum(byte) != 0;
  };
  return length == id.size() || !is_part(length - 1) || !is_part(length);
}

Selection select_one(const Lab& lab, const std::string& selector, Origin origin,
                     const std::vector<std::string>& other_words) {
  if (selector.empty()) fail("an empty selector names no probe");
  const auto starting = ids_starting(lab, selector);
  auto found = probes_where(
      starting, [&](const Probe& probe) { return probe.id == selector || probe.file_id == selector; });
  if (found.empty() && origin == Origin::command_line) found = by_path(lab, selector);
  if (found.empty()) found = by_name(lab, selector);
  if (found.empty()) found = by_path(lab, lab.root / selector);
  if (found.empty()) found = by_glob(lab, selector);
  if (found.empty()) {
    found = by_prefix(probes_where(starting,
                                   [&](const Probe& probe) {
                                     return origin == Origin::command_line ||
                                            ends_at_a_word(probe.id, selector.size());
                                   }),
                      selector);
  }
  if (!found.empty()) return found;

  for (const auto& file : lab.untaken) {
    if (without_extension(file) == selector || (lab.probes_dir / file).native().ends_with("/" + selector)) {
      fail("no runtime takes {}", lab.relative(lab.probes_dir / file));
    }
  }
  auto words = lab.probe_ids();
  words.insert(words.end(), other_words.begin(), other_words.end());
  fail("no probe matches \"{}\"{}", selector, did_you_mean(selector, words));
}

Selection select_all(const Lab& lab, const std::vector<std::string>& selectors, Origin origin,
                     const std::vector<std::string>& other_words) {
  if (selectors.empty()) {
    if (lab.probes.empty()) fail("there are no probes in {}", lab.probes_dir.string());
    return by_name(lab, ".");
  }
  Selection all;
  std::unordered_set<const Probe*> seen;
  for (const auto& selector : selectors) {
    for (const auto* probe : select_one(lab, selector, origin, other_words)) {
      if (seen.insert(probe).second) all.push_back(probe);
    }
  }
  return all;
}

}  // namespace

Selection select_probes(const Lab& lab, const std::string& selector,
                        const std::vector<std::string>& other_words) {
  return select_one(lab, selector, Origin::command_line, other_words);
}

Selection select_probes(const Lab& lab, const std::vector<std::string>& selectors,
                        const std::vector<std::string>& other_words) {
  return select_all(lab, selectors, Origin::command_line, other_words);
}

Selection select_in_lab(const Lab& lab, const std::vector<std::string>& selectors) {
  return select_all(lab, selectors, Origin::marker, {});
}

}  // namespace labrun

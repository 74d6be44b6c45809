#include "site/site_folder.hpp"

#include <unistd.h>

#include <boost/crc.hpp>
#include <limits>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "golden/gate.hpp"

namespace labrun {
namespace {

constexpr std::string_view list_name = ".labrun-site";
constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();

// A line of the list: a checksum, a space, the path.
std::string entry_for(std::string_view path, std::string_view content) {
  boost::crc_32_type checksum;
  checksum.process_bytes(content.data(), content.size());
  return fmt::format("{:08x} {}", checksum.checksum(), path);
}

// The list may have come from anywhere with the folder, so it is not followed out of it.
std::optional<Edit> removal_of(const fs::path& folder, const std::string& name, std::string_view entry) {
  const fs::path path = (folder / name).lexically_normal();
  std::error_code ignored;
  if (!is_inside(path, folder) || fs::canonical(path, ignored) != path || !fs::is_regular_file(path))
    return std::nullopt;
  std::string content = read_file(path, any_size);
  if (entry_for(name, content) != entry) return std::nullopt;
  return Edit{Edit::Kind::page, path, std::nullopt, std::move(content)};
}

void remove_empty_parents(const fs::path& file, const fs::path& folder) {
  fs::path parent = file.parent_path();
  while (parent != folder && ::rmdir(parent.c_str()) == 0) parent = parent.parent_path();
}

}  // namespace

void save_site(const Lab& lab, const fs::path& given_folder, const SiteFiles& files) {
  std::error_code error;
  fs::create_directories(given_folder, error);
  if (error) fail("cannot create the folder {}: {}", given_folder.string(), error.message());
  const fs::path folder = fs::canonical(given_folder);
  const auto stored_list = read_file_if_present(folder / list_name);
  const std::string old_list = as_plain_text(stored_list.value_or(""), list_name);
  const auto old_lines = split_lines(old_list);
  const std::set<std::string_view> written(old_lines.begin(), old_lines.end());

  std::string list;
  std::vector<Edit> edits;
  for (const auto& [name, content] : files) {
    auto present = read_file_if_present(folder / name, any_size);
    const bool is_ours = !present || written.contains(entry_for(name, *present));
    // The user's own copy of a file will do, and stays the user's.
    if (is_ours) list += entry_for(name, content) + "\n";
    if (present == content) continue;
    if (!is_ours) {
      fail(
          "{} was not written by `labrun site`, or has been edited since; move it away, or name another "
          "folder",
          (given_folder / name).string());
    }
    edits.push_back({Edit::Kind::page, folder / name, content, std::move(present)});
  }
  for (const auto entry : written) {
    const std::string name(entry.substr(entry.find(' ') + 1));
    if (auto removal = files.contains(name) ? std::nullopt : removal_of(folder, name, entry))
      edits.push_back(std::move(*removal));
  }
  if (edits.empty() && list == old_list) return;

  // While the folder holds some old files and some new, the list has both.
  edits.insert(edits.begin(), {Edit::Kind::page, folder / list_name, list + old_list, stored_list});
  Gate gate(lab);
  gate.apply(edits);
  if (!old_list.empty()) gate.apply({{Edit::Kind::page, folder / list_name, list, list + old_list}});
  for (const auto& edit : edits) {
    if (!edit.content) remove_empty_parents(edit.path, folder);
  }
}

}  // namespace labrun

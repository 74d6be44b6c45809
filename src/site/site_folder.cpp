#include "site/site_folder.hpp"

#include <unistd.h>

#include <boost/crc.hpp>
#include <limits>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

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
void remove_if_ours(const fs::path& folder, std::string_view name, std::string_view entry) {
  const fs::path path = (folder / name).lexically_normal();
  std::error_code ignored;
  if (!is_inside(path, folder) || fs::canonical(path, ignored) != path || !fs::is_regular_file(path)) return;
  if (entry_for(name, read_file(path, any_size)) != entry) return;
  remove_file(path);
  fs::path parent = path.parent_path();
  while (parent != folder && ::rmdir(parent.c_str()) == 0) parent = parent.parent_path();
}

}  // namespace

void save_site(const fs::path& given_folder, const SiteFiles& files) {
  std::error_code error;
  fs::create_directories(given_folder, error);
  if (error) fail("cannot create the folder {}: {}", given_folder.string(), error.message());
  const fs::path folder = fs::canonical(given_folder);
  const Descriptor lock = lock_folder(folder);
  const std::string old_list =
      as_plain_text(read_file_if_present(folder / list_name).value_or(""), list_name);
  const auto old_lines = split_lines(old_list);
  const std::set<std::string_view> written(old_lines.begin(), old_lines.end());

  std::string list;
  std::vector<const SiteFiles::value_type*> changed;
  for (const auto& file : files) {
    const auto& [name, content] = file;
    list += entry_for(name, content) + "\n";
    const auto present = read_file_if_present(folder / name, any_size);
    if (present == content) continue;
    if (present && !written.contains(entry_for(name, *present))) {
      fail(
          "{} was not written by `labrun site`, or has been edited since; move it away, or name another "
          "folder",
          (given_folder / name).string());
    }
    changed.push_back(&file);
  }
  std::vector<StagedFile> staged;
  staged.reserve(changed.size());
  for (const auto* file : changed)
    staged.emplace_back(folder / file->first, file->second, StagedFile::Durability::cached);

  // While the folder holds some old files and some new, the list has both.
  replace_file(folder / list_name, list + old_list);
  for (auto& file : staged) file.commit();
  for (const auto entry : written) {
    const std::string name(entry.substr(entry.find(' ') + 1));
    if (!files.contains(name)) remove_if_ours(folder, name, entry);
  }
  replace_file(folder / list_name, list);
}

}  // namespace labrun

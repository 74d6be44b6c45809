#include "engine/workspace.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

constexpr mode_t private_folder = 0700;

bool is_as_made(const std::string& folder, std::ptrdiff_t entries) {
  struct stat status{};
  if (::lstat(folder.c_str(), &status) != 0 || (status.st_mode & ~S_ISGID) != (S_IFDIR | private_folder))
    return false;
  std::error_code error;
  return std::distance(fs::directory_iterator(folder, error), fs::directory_iterator()) == entries && !error;
}

// Copies what links lead to, so that no write to the copy reaches the lab. The modes depend neither on the
// user's umask nor on the lab being writable.
class Copier {
 public:
  explicit Copier(std::function<bool(const fs::path&)> wanted) : wanted_(std::move(wanted)) {}

  void copy(const fs::path& from, const fs::path& to) {
    const auto status = fs::status(from);
    if (fs::is_directory(status)) {
      copy_folder(from, to);
    } else if (fs::is_regular_file(status) && !fs::exists(to)) {
      count(fs::file_size(from));
      fs::copy_file(from, to);
      const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
      fs::permissions(to, fs::perms(executable ? 0755 : 0644));
    } else if (!fs::exists(status) && !fs::is_symlink(from)) {
      fail("there is no such file");
    }
  }

 private:
  void copy_folder(const fs::path& from, const fs::path& to) {
    const fs::path real = fs::canonical(from);
    if (has(open_, real)) return;
    count(0);
    open_.push_back(real);
    if (fs::create_directory(to)) fs::permissions(to, fs::perms(0755));
    for (const auto& entry : fs::directory_iterator(from)) {
      if (wanted_(entry)) copy(entry, to / entry.path().filename());
    }
    open_.pop_back();
  }

  void count(std::size_t size) {
    constexpr std::size_t most_files = 100'000;
    constexpr std::size_t most_mebibytes = 1024;
    bytes_ += size;
    if (++files_ > most_files || bytes_ > most_mebibytes * mebibyte) {
      fail("the limit is {} files and {} MiB", most_files, most_mebibytes);
    }
  }

  std::function<bool(const fs::path&)> wanted_;
  std::vector<fs::path> open_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

// Goldens and settings stay behind, or blessing a probe that lists its folder would change its output.
bool is_a_neighbour(const Lab& lab, const fs::path& file) {
  const std::string name = file.filename();
  if (name == ".git" || name == "__pycache__" || file == lab.expected_dir || file == lab.root / "lab.json")
    return false;
  if (fs::is_directory(file)) return !generated_folder(file);
  if (!name.ends_with(lab.golden_suffix()) || !is_inside(file, lab.expected_dir)) return true;
  const std::string stem(without_extension(file.lexically_relative(lab.expected_dir).native()));
  const std::string id = stem.substr(0, stem.find('@'));
  return lab.find_probe(id) == nullptr && lab.find_probe(without_extension(id)) == nullptr;
}

}  // namespace

Workspace Workspaces::take() {
  Workspace workspace{fmt::format("{}/run-{:06}", scratch_.native(), ++taken_)};
  if (!untouched_.empty()) {
    const Workspace used = std::move(untouched_.back());
    untouched_.pop_back();
    if (::rename(used.base.c_str(), workspace.base.c_str()) == 0) {
      ::utimensat(AT_FDCWD, workspace.work().c_str(), nullptr, 0);
      return workspace;
    }
  }
  for (const auto& folder : {workspace.base, workspace.work(), workspace.home(), workspace.temporary()}) {
    if (::mkdir(folder.c_str(), private_folder) != 0)
      fail("cannot create {}: {}", folder, std::strerror(errno));
  }
  return workspace;
}

void Workspaces::give_back(const Workspace& workspace) {
  if (is_as_made(workspace.work(), 0) && is_as_made(workspace.home(), 0) &&
      is_as_made(workspace.temporary(), 0) && is_as_made(workspace.base, 3)) {
    untouched_.push_back(workspace);
  } else {
    remove_tree(workspace.base);
  }
}

void fill_workspace(const Job& job, const Workspace& workspace) {
  const Lab& lab = *job.lab;
  const auto copy = [&](const fs::path& from, const fs::path& to, Copier copier) {
    try {
      fs::create_directories(to.parent_path());
      copier.copy(from, to);
    } catch (const std::exception& error) {
      const auto* const of_files = dynamic_cast<const fs::filesystem_error*>(&error);
      fail("cannot copy {}: {}", lab.relative(from),
           of_files != nullptr ? of_files->code().message() : error.what());
    }
  };
  if (job.settings().copies_folder) {
    copy(lab.path_of(*job.probe).parent_path(), workspace.work(),
         Copier([&](const fs::path& file) { return is_a_neighbour(lab, file); }));
  }
  for (const auto& file : job.settings().copy) {
    copy(lab.root / file, workspace.work() / file, Copier([](const fs::path&) { return true; }));
  }
}

std::vector<std::string> captured_files(const Job& job, const Workspace& workspace) {
  const auto& globs = job.settings().capture;
  if (globs.empty()) return {};
  const fs::path folder = workspace.work();
  return walk_files(folder, [&](const std::string& path, bool is_folder) {
    const auto status = fs::symlink_status(folder / path);
    if (is_folder) return fs::is_directory(status);
    // A folder's name stands for all that is in it.
    for (fs::path name = printable(path); fs::is_regular_file(status) && !name.empty();
         name = name.parent_path()) {
      if (std::ranges::any_of(globs, [&](const Regex& glob) { return glob.found_in(name.native()); }))
        return true;
    }
    return false;
  });
}

}  // namespace labrun

#include "base/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <random>
#include <utility>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

constexpr std::string_view staged_prefix = ".labrun-";

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path, int error = errno) {
  fail("cannot {} {}: {}", verb, path.string(), std::strerror(error));
}

}  // namespace

bool write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // whoever shares the descriptor may have made it non-blocking
      pollfd ready{descriptor, POLLOUT, 0};
      ::poll(&ready, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void append_to_file(const fs::path& path, std::string_view content) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), content)) fail_to("write", path);
}

std::optional<std::string> read_file_if_present(const fs::path& path, std::size_t limit) {
  // O_NONBLOCK, so that a FIFO is refused below instead of waited for.
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file) {
    if (errno != ENOENT) fail_to("read", path);
    if (::lstat(path.c_str(), &status) != 0) return std::nullopt;
    fail("cannot read {}: it is a link to a file that does not exist", path.string());
  }
  if (::fstat(file.get(), &status) != 0) fail_to("read", path);
  if (!S_ISREG(status.st_mode)) fail("cannot read {}: it is not a regular file", path.string());

  std::string content;
  std::size_t filled = 0;
  auto size = static_cast<std::size_t>(status.st_size);  // 0 for the files of /proc
  while (size <= limit) {
    if (filled == content.size()) content.resize(std::max(size + 1, filled * 2 + 512));
    const ssize_t count = ::read(file.get(), content.data() + filled, content.size() - filled);
    if (count < 0) fail_to("read", path);
    if (count == 0) {
      content.resize(filled);
      return content;
    }
    size = filled += static_cast<std::size_t>(count);
  }
  fail("{} is larger than the limit of {} MiB", path.string(), limit / mebibyte);
}

std::string read_file(const fs::path& path, std::size_t limit) {
  auto content = read_file_if_present(path, limit);
  if (!content) fail_to("read", path, ENOENT);
  return std::move(*content);
}

std::string read_file_or_empty(const fs::path& path) {
  try {
    return read_file_if_present(path).value_or("");
  } catch (const Error&) {
    return "";
  }
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

StagedFile::StagedFile(const fs::path& path, std::string_view content, Durability durability) {
  std::error_code error;
  target_ = fs::is_symlink(path, error) ? fs::canonical(path, error) : fs::absolute(path, error);
  if (!error) fs::create_directories(target_.parent_path(), error);
  if (error) fail_to("write", path, error.value());

  struct stat old{};
  const bool exists = ::stat(target_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) fail("cannot write {}: it is not a regular file", path.string());

  const fs::path staged = target_.parent_path() /
                          fmt::format("{}{}-{:08x}.tmp", staged_prefix, ::getpid(), std::random_device{}());
  const Descriptor file(::open(staged.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file) fail_to("write", path);
  // Only root may give a file away, and only root would otherwise take one over.
  const bool owned = !exists || ::geteuid() != 0 || ::fchown(file.get(), old.st_uid, old.st_gid) == 0 ||
                     errno == EPERM || errno == EINVAL;
  if (!owned || (exists && ::fchmod(file.get(), old.st_mode & 07777) != 0) ||
      !write_all(file.get(), content) || (durability == Durability::synced && ::fsync(file.get()) != 0)) {
    const int cause = errno;
    ::unlink(staged.c_str());
    fail_to("write", path, cause);
  }
  staged_ = staged;
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : target_(std::move(other.target_)), staged_(std::exchange(other.staged_, {})) {}

StagedFile::~StagedFile() {
  if (!staged_.empty()) ::unlink(staged_.c_str());
}

void StagedFile::commit() {
  if (::rename(staged_.c_str(), target_.c_str()) != 0) fail_to("write", target_);
  staged_.clear();
}

void StagedFile::sweep(const fs::path& folder) {
  for (const auto& file : list_folder(folder)) {
    std::string_view name = name_in(file.native());
    if (!name.starts_with(staged_prefix) || !name.ends_with(".tmp")) continue;
    name.remove_prefix(staged_prefix.size());
    const auto writer = parse_number<pid_t>(take_until(name, '-'));
    if (writer > 0 && name.size() == 12 && ::kill(*writer, 0) != 0 && errno == ESRCH) ::unlink(file.c_str());
  }
}

void replace_file(const fs::path& path, std::string_view content) {
  StagedFile(path, content).commit();
}

void remove_file(const fs::path& path) {
  if (::unlink(path.c_str()) != 0 && errno != ENOENT) fail_to("remove", path);
}

void save_state(const fs::path& path, std::string_view content) {
  try {
    StagedFile(path, content, StagedFile::Durability::cached).commit();
  } catch (const Error&) {
    ::unlink(path.c_str());  // no state is safer than outdated state
  }
}

Descriptor lock_folder(const fs::path& folder) {
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock) fail_to("open", folder);
  // Some network file systems cannot, which is no reason to refuse the work.
  while (::flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return lock;
}

void remove_tree(const fs::path& path) {
  if (::rmdir(path.c_str()) == 0 || ::unlink(path.c_str()) == 0 || errno == ENOENT) return;
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(path, ignored))) return;
  fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const auto& entry : list_folder(path)) remove_tree(entry);
  ::rmdir(path.c_str());
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) fail("cannot use the temporary folder that TMPDIR names: {}", error.message());
  std::string name = fs::canonical(parent) / "labrun-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) fail_to("create a folder in", parent);
  path_ = name;
}

}  // namespace labrun

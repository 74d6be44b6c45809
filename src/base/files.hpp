#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.hpp"

namespace labrun {

namespace fs = std::filesystem;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

// Nothing if there is no such file. Throws if there is one that cannot be read or holds over `limit` bytes.
std::optional<std::string> read_file_if_present(const fs::path& path, std::size_t limit = 64 * mebibyte);
std::string read_file(const fs::path& path, std::size_t limit = 64 * mebibyte);

// For caches and /proc, where a file that cannot be read is as good as an empty one.
std::string read_file_or_empty(const fs::path& path);

// False, with errno set, if it could not.
bool write_all(int descriptor, std::string_view content);
void append_to_file(const fs::path& path, std::string_view content);

// Sorted. Empty if the folder cannot be read.
std::vector<fs::path> list_folder(const fs::path& folder);

bool is_inside(const fs::path& path, const fs::path& folder);

// New content for a file, written beside it and put in its place in one step by `commit`. The file keeps its
// mode, and a symlink keeps pointing at it. Stage every file of a change first, and a full disk changes none.
class StagedFile {
 public:
  enum class Durability { synced, cached };

  StagedFile(const fs::path& path, std::string_view content, Durability durability = Durability::synced);
  StagedFile(StagedFile&& other) noexcept;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile();

  void commit();

  // Removes the files that a labrun had staged in this folder when it was killed.
  static void sweep(const fs::path& folder);

 private:
  fs::path target_;
  fs::path staged_;
};

void replace_file(const fs::path& path, std::string_view content);
void remove_file(const fs::path& path);

// For labrun's own state: losing it costs time only, so failure is ignored.
void save_state(const fs::path& path, std::string_view content);

// Waits until no other labrun holds this folder, and holds it for as long as the result lives.
Descriptor lock_folder(const fs::path& folder);

// Also removes what its owner was denied access to. Failure is ignored.
void remove_tree(const fs::path& path);

// A fresh private folder, removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { remove_tree(path_); }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace labrun

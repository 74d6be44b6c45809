// The contract between the engine and the preloaded clock library: one page of shared memory, and the test
// of whether a program can be given the library at all.
#pragma once

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace labrun::clock {

// Names a file that holds a Page. The library maps it and closes it, so the probe sees no extra descriptor.
// It is empty for a parent of the warm start.
inline constexpr const char* page_variable = "LABRUN_CLOCK_PAGE";

// Two reasons for giving up, which the engine tells from the others.
inline constexpr const char* waits_for_ever = "waits for ever";
inline constexpr const char* runs_past_timeout = "runs past its timeout";

// The engine zeroes the page and fills in the first group. It reads the second once the attempt has ended,
// however it ended.
struct Page {
  std::int64_t limit_ns;  // the probe's timeout, on the clock that the probe sees

  std::int32_t loaded;      // non-zero if the library modelled the last program that the process ran
  std::int64_t skipped_ns;  // idle time that was not spent
  char gave_up[120];        // why the attempt ended early ("starts a thread"), or empty

  // The library's own. It is kept here because it must survive an exec.
  struct Carried {
    std::int32_t started;
    std::int64_t origin_ns[12];  // by clock id: what the clock showed when no time had elapsed
    std::int64_t blocked_ns;     // time asleep in calls that are not wrapped, less the seal's work
    std::int64_t off_cpu_ns;     // this and the next two: the scheduler's totals when last accounted for
    std::int64_t queued_ns;
    std::int64_t sleeps;
  } carried;
};

namespace detail {

using Path = std::array<char, PATH_MAX>;

// Finds `name` as execvp would. False if there is no such executable file.
inline bool find_program(const char* name, Path& found) {
  const std::string_view file = name;
  const auto is_in = [&](std::string_view folder) {
    if (folder.size() + file.size() + 2 > found.size()) return false;
    char* end = std::copy(folder.begin(), folder.end(), found.data());
    if (!folder.empty()) *end++ = '/';
    *std::copy(file.begin(), file.end(), end) = '\0';
    struct stat status{};
    return stat(found.data(), &status) == 0 && S_ISREG(status.st_mode) && access(found.data(), X_OK) == 0;
  };
  if (std::strchr(name, '/') != nullptr) return is_in("");

  const char* folders = std::getenv("PATH");
  if (folders == nullptr) folders = "/bin:/usr/bin";
  for (;; ++folders) {
    const std::size_t length = std::strcspn(folders, ":");
    if (is_in({folders, length})) return true;
    folders += length;
    if (*folders == '\0') return false;
  }
}

// A program file, open for reading. Every read fails if it could not be opened.
class Image {
 public:
  explicit Image(const char* path) : fd_(open(path, O_RDONLY | O_CLOEXEC)) {}
  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;
  ~Image() {
    if (fd_ >= 0) close(fd_);
  }

  template <class Record>
  bool read_record(std::uint64_t offset, Record& record) const {
    return pread(fd_, &record, sizeof record, static_cast<off_t>(offset)) == ssize_t{sizeof record};
  }

  // Always terminated. 256 bytes is also as much of a #! line as the kernel reads.
  std::array<char, 257> read_text(std::uint64_t offset) const {
    std::array<char, 257> text{};
    if (pread(fd_, text.data(), text.size() - 1, static_cast<off_t>(offset)) < 0) return {};
    return text;
  }

 private:
  int fd_;
};

// What a dynamic executable needs in order to start.
struct Linkage {
  Elf64_Half machine = EM_NONE;
  struct stat loader{};
  bool sanitized = false;
};

// A sanitizer's runtime insists on being the first library, so it aborts under any preload.
inline bool needs_sanitizer(const Image& image, const Elf64_Phdr& dynamic, const Elf64_Phdr& first_load) {
  std::uint64_t strings = 0;
  std::uint64_t first_needed = 0;
  Elf64_Dyn entry{};
  for (auto at = dynamic.p_offset; strings == 0 || first_needed == 0; at += sizeof entry) {
    if (!image.read_record(at, entry) || entry.d_tag == DT_NULL) return false;
    if (entry.d_tag == DT_STRTAB) strings = entry.d_un.d_ptr - first_load.p_vaddr + first_load.p_offset;
    if (entry.d_tag == DT_NEEDED && first_needed == 0) first_needed = entry.d_un.d_val;
  }
  return std::strstr(image.read_text(strings + first_needed).data(), "san.so") != nullptr;
}

// False unless the image is a 64-bit ELF file that names a dynamic loader which exists.
inline bool read_linkage(const Image& image, Linkage& linkage) {
  Elf64_Ehdr header{};
  std::array<Elf64_Phdr, PT_INTERP + 1> first{};  // the first segment of each type, up to PT_INTERP
  if (!image.read_record(0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_ident[EI_CLASS] != ELFCLASS64) {
    return false;
  }
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    Elf64_Phdr segment{};
    if (!image.read_record(header.e_phoff + i * sizeof segment, segment)) return false;
    if (segment.p_type < first.size() && first[segment.p_type].p_type == PT_NULL) {
      first[segment.p_type] = segment;
    }
  }
  if (first[PT_INTERP].p_type == PT_NULL || first[PT_DYNAMIC].p_type == PT_NULL) return false;
  linkage.machine = header.e_machine;
  linkage.sanitized = needs_sanitizer(image, first[PT_DYNAMIC], first[PT_LOAD]);
  return stat(image.read_text(first[PT_INTERP].p_offset).data(), &linkage.loader) == 0;
}

// Another loader (musl's, or a private glibc's) may be unable to load the library.
inline bool links_like_this_process(const Image& image) {
  Linkage ours;
  Linkage theirs;
  return read_linkage(image, theirs) && !theirs.sanitized && read_linkage(Image("/proc/self/exe"), ours) &&
         theirs.machine == ours.machine && theirs.loader.st_dev == ours.loader.st_dev &&
         theirs.loader.st_ino == ours.loader.st_ino;
}

// Cuts the next word out of a #! line. Empty at the end of the line.
inline const char* take_word(char*& line) {
  char* word = line + std::strspn(line, " \t");
  line = word + std::strcspn(word, " \t");
  if (*line != '\0') *line++ = '\0';
  return word;
}

// can_preload for a path as execve takes it, with no search. Scripts may name scripts, `depth` deep.
inline bool can_preload_file(const char* path, int depth = 5) {
  struct stat status{};
  if (depth == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  // The loader ignores LD_PRELOAD in a program that gains privileges.
  if ((status.st_mode & (S_ISUID | S_ISGID)) != 0 || getxattr(path, "security.capability", nullptr, 0) > 0) {
    return false;
  }

  const Image image(path);
  auto start = image.read_text(0);
  if (start[0] != '#' || start[1] != '!') return links_like_this_process(image);

  char* line = &start[2];
  line[std::strcspn(line, "\n")] = '\0';
  const char* interpreter = take_word(line);
  if (!can_preload_file(interpreter, depth - 1)) return false;
  if (!std::string_view(interpreter).ends_with("/env")) return true;

  // Options are left to env: it runs with the library, which repeats this test at the exec.
  const char* program = take_word(line);
  Path found;
  return *program == '-' || (find_program(program, found) && can_preload_file(found.data(), depth - 1));
}

}  // namespace detail

// Whether the dynamic loader would load the library into this program, or into a script's interpreter.
// If not, the program would run unguarded, so no attempt may be made. A bare name is looked for on PATH.
inline bool can_preload(const char* program) {
  detail::Path found;
  return detail::find_program(program, found) && detail::can_preload_file(found.data());
}

}  // namespace labrun::clock

#include "pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <fcntl.h>
#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "../interpose.hpp"

namespace labrun::warm {
namespace {

using preload::as_pointer;

struct Range {
  long start;
  long end;
};

std::array<Range, 256> ranges;
std::size_t range_count = 0;

void add(long start, long end) {
  if (range_count != 0 && ranges[range_count - 1].end == start) {
    ranges[range_count - 1].end = end;
  } else if (range_count != ranges.size()) {
    ranges[range_count++] = {start, end};
  }
}

// Those that are present and no longer a file's.
void add_written_pages(int page_map, long start, long end) {
  constexpr std::uint64_t present = 1ULL << 63;
  constexpr std::uint64_t of_a_file = 1ULL << 61;
  const long size = getpagesize();
  std::array<std::uint64_t, 2048> entries{};
  const long wanted = std::min<long>((end - start) / size, entries.size());
  constexpr long entry_size = sizeof entries[0];
  const long count =
      pread(page_map, entries.data(), wanted * entry_size, start / size * entry_size) / entry_size;
  for (long page = 0; page < count; ++page) {
    if ((entries[page] & (present | of_a_file)) == present)
      add(start + page * size, start + (page + 1) * size);
  }
}

}  // namespace

void list_written_pages() {
  range_count = 0;
  const int page_map = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  preload::each_mapping([&](long start, long end, std::string_view line) {
    const auto has = [&](std::string_view piece) { return line.find(piece) != line.npos; };
    if (has(" rw-p ") && (!has(".so") || has("libpython"))) add_written_pages(page_map, start, end);
  });
  close(page_map);
}

void copy_written_pages() {
  constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older headers lack
  for (const Range& range : std::span(ranges.data(), range_count)) {
    madvise(as_pointer<void>(range.start), range.end - range.start, populate_write);
  }
}

}  // namespace labrun::warm

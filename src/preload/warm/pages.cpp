#include "pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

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

void add_resident_pages(long start, long end) {
  const long size = getpagesize();
  std::array<unsigned char, 4096> resident{};
  const long count = std::min<long>((end - start) / size, resident.size());
  if (mincore(as_pointer<void>(start), count * size, resident.data()) != 0) return;
  for (long page = 0; page < count; ++page) {
    if ((resident[page] & 1) != 0) add(start + page * size, start + (page + 1) * size);
  }
}

}  // namespace

void list_written_pages() {
  range_count = 0;
  preload::each_mapping([](long start, long end, std::string_view line) {
    const auto has = [&](std::string_view piece) { return line.find(piece) != line.npos; };
    if (has(" rw-p ") && (!has(".so") || has("libpython"))) add_resident_pages(start, end);
  });
}

void copy_written_pages() {
  constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older headers lack
  for (const Range& range : std::span(ranges.data(), range_count)) {
    madvise(as_pointer<void>(range.start), range.end - range.start, populate_write);
  }
}

}  // namespace labrun::warm

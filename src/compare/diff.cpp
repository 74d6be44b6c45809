#include "compare/diff.hpp"

#include <git2.h>

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "compare/rows.hpp"

namespace labrun {
namespace {

using Kind = DiffLine::Kind;

constexpr std::size_t context_lines = 2;
constexpr std::size_t most_lines_compared = 20'000;
constexpr std::size_t most_lines_shown = 200;
constexpr std::size_t most_in_a_block = 40;
constexpr std::size_t most_line_bytes = 400;

struct RawLine {
  Kind kind;
  std::string_view text;
  int old_number;
};
using RawHunk = std::vector<RawLine>;

std::size_t common_prefix(std::string_view a, std::string_view b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

// Where the line starts that lies `context_lines` above the first difference.
std::size_t window_start(std::string_view before, std::string_view after) {
  std::size_t start = common_prefix(before, after) + 1;
  for (std::size_t i = 0; i <= context_lines && start > 0; ++i)
    start = before.substr(0, start - 1).rfind('\n') + 1;
  return start;
}

std::string_view first_lines(std::string_view text, std::size_t count) {
  std::string_view rest = text;
  while (count-- > 0 && !rest.empty()) take_until(rest, '\n');
  return text.substr(0, text.size() - rest.size());
}

std::vector<RawHunk> library_diff(std::string_view before, std::string_view after) {
  [[maybe_unused]] static const int initialised = git_libgit2_init();  // takes 5 ms, so not at start-up
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_PATIENCE;
  options.context_lines = context_lines;
  const auto on_hunk = [](const git_diff_delta*, const git_diff_hunk*, void* hunks) {
    static_cast<std::vector<RawHunk>*>(hunks)->emplace_back();
    return 0;
  };
  const auto on_line = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                          void* hunks) {
    if (!contains(" +-", {&line->origin, 1})) return 0;
    std::string_view content(line->content, line->content_len);
    static_cast<std::vector<RawHunk>*>(hunks)->back().push_back(
        {static_cast<Kind>(line->origin), take_until(content, '\n'), line->old_lineno});
    return 0;
  };
  std::vector<RawHunk> hunks;
  if (git_diff_buffers(before.data(), before.size(), "a", after.data(), after.size(), "b", &options, nullptr,
                       nullptr, on_hunk, on_line, &hunks) != 0) {
    fail("cannot compute a diff: {}", git_error_last()->message);
  }
  return hunks;
}

// Cuts a long line down to the part around `focus`.
std::string excerpt(std::string_view line, std::size_t focus) {
  if (line.size() <= most_line_bytes) return printable(line);
  const std::size_t start = character_start(line, focus - std::min(focus, most_line_bytes / 4));
  const std::size_t end = character_start(line, start + most_line_bytes);
  return (start > 0 ? "…" : "") + printable(line.substr(start, end - start)) + (end < line.size() ? "…" : "");
}

// Adds the block of removed, then added, lines that starts at `at`, and returns where it ends.
RawHunk::const_iterator add_block(Hunk& hunk, RawHunk::const_iterator at, RawHunk::const_iterator end) {
  const auto added = std::find_if(at, end, [](const RawLine& line) { return line.kind != Kind::removed; });
  const auto stop = std::find_if(added, end, [](const RawLine& line) { return line.kind != Kind::added; });
  const auto add_side = [&](std::span<const RawLine> side, std::span<const RawLine> other, const char* verb) {
    for (std::size_t i = 0; i < std::min(side.size(), most_in_a_block); ++i) {
      const std::size_t focus = i < other.size() ? common_prefix(side[i].text, other[i].text) : 0;
      hunk.lines.push_back({side[i].kind, excerpt(side[i].text, focus)});
    }
    if (side.size() <= most_in_a_block) return;
    hunk.lines.push_back({Kind::omission, count_of(side.size() - most_in_a_block, "more line") + verb});
  };
  add_side({at, added}, {added, stop}, " removed");
  add_side({added, stop}, {at, added}, " added");
  return stop;
}

}  // namespace

std::string last_lines(std::string_view text) {
  constexpr std::size_t most_lines = 20;
  constexpr std::size_t most_bytes = 4000;
  std::size_t start = text.size();
  for (std::size_t i = 0; i < most_lines && start > 0; ++i) start = text.substr(0, start - 1).rfind('\n') + 1;
  if (text.size() - start > most_bytes) start = character_start(text, text.size() - most_bytes);
  return (start > 0 ? "…\n" : "") + std::string(text.substr(start));
}

Diff diff_texts(std::string_view before, std::string_view after) {
  if (before == after) return {};
  const std::size_t start = window_start(before, after);
  const std::string_view old_window = first_lines(before.substr(start), most_lines_compared);
  const std::string_view new_window = first_lines(after.substr(start), most_lines_compared);
  const bool cut = start + old_window.size() < before.size() || start + new_window.size() < after.size();
  const auto lines_skipped = static_cast<std::size_t>(std::ranges::count(before.substr(0, start), '\n'));

  Diff diff;
  std::size_t shown = 0;
  bool more = cut && before.substr(start + old_window.size()) != after.substr(start + new_window.size());
  std::string_view unread = before;
  std::size_t lines_read = 0;
  std::string_view section;
  for (const RawHunk& raw : library_diff(old_window, new_window)) {
    if (shown >= most_lines_shown) {
      more = true;
      break;
    }
    const auto change =
        std::ranges::find_if(raw, [](const RawLine& line) { return line.kind != Kind::same; });
    const auto above = static_cast<std::size_t>(change == raw.begin() ? 0 : std::prev(change)->old_number);
    for (; lines_read < lines_skipped + above; ++lines_read) {
      if (const auto line = take_until(unread, '\n'); parse_heading(line)) section = line;
    }
    Hunk& hunk = diff.emplace_back(Hunk{excerpt(section, 0), lines_read + 1, {}});
    auto at = raw.begin();
    while (at != raw.end() && shown + hunk.lines.size() < most_lines_shown) {
      if (at->kind == Kind::same) {
        hunk.lines.push_back({Kind::same, excerpt((at++)->text, 0)});
      } else {
        at = add_block(hunk, at, raw.end());
      }
    }
    more = more || at != raw.end();
    shown += hunk.lines.size();
  }
  if (more) diff.back().lines.push_back({Kind::omission, "further differences are not shown"});
  return diff;
}

}  // namespace labrun

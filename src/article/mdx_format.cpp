// MDX: Markdown with JSX in place of HTML, and with no indented code.
#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "article/fence.hpp"
#include "article/format.hpp"
#include "article/lines.hpp"
#include "article/markdown.hpp"
#include "article/markdown_reader.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

using Setting = Marker::Setting;
constexpr auto npos = std::string_view::npos;

std::string_view after_bullets(std::string_view line) {
  static const Regex lead(R"(^(?:[ \t>]|[-*+][ \t]|[0-9]{1,9}[.)][ \t])*)");
  return line.substr(lead.find(line).value_or("").size());
}

std::size_t quote_depth(std::string_view lead) {
  return static_cast<std::size_t>(std::ranges::count(lead, '>'));
}

class Placer {
 public:
  Placer(std::string_view text, std::vector<Marker>& markers) : text_(text), unplaced_(markers) {}

  void place_from(std::size_t start) {
    take_before(start);
    std::size_t paragraph = start;
    for (std::string_view rest = text_.substr(start); !rest.empty();) {
      const std::string_view line = take_line(rest);
      const std::string_view words = after_bullets(line);
      const std::string_view lead = line.substr(0, offset_in(line, words));
      const std::optional<Setting> setting = take_block(lead, words, rest);
      const bool stands_alone = setting || words.empty() || words.starts_with('#') || words.starts_with('|');
      if (!stands_alone && lead == margin_of(line)) continue;
      place_in_paragraph(std::exchange(paragraph, offset_in(text_, line)), offset_in(text_, line));
      if (!stands_alone) continue;
      for (Marker& marker : take_before(setting ? offset_in(text_, rest) : 0)) {
        marker.setting = *setting;
        marker.objection = "this marker is inside another comment";
        marker.container = quote_depth(lead);
      }
      place_in_paragraph(std::exchange(paragraph, offset_in(text_, rest)), offset_in(text_, rest));
    }
    place_in_paragraph(paragraph, text_.size());
  }

 private:
  std::span<Marker> take_before(std::size_t end) {
    const std::span<Marker> taken(unplaced_.begin(),
                                  std::ranges::lower_bound(unplaced_, end, {}, &Marker::start));
    unplaced_ = unplaced_.subspan(taken.size());
    return taken;
  }

  // If code, or a comment with lines of its own, begins with these words, moves `rest` past it and says what
  // a marker in it is.
  std::optional<Setting> take_block(std::string_view lead, std::string_view words,
                                    std::string_view& rest) const {
    if (const std::string_view fence = fence_opening(words); !fence.empty()) {
      skip_code(rest, fence, lead);
      return Setting::example;
    }
    if (!words.starts_with("{/*")) return std::nullopt;
    const std::size_t start = offset_in(text_, words);
    const bool is_marker = std::ranges::binary_search(unplaced_, start, {}, &Marker::start);
    const std::string_view reach = text_.substr(0, is_marker ? start + longest_marker : npos);
    const std::size_t end = std::min(reach.find("*/", start + 3), reach.size());
    std::string_view after = text_.substr(end);
    const std::string_view last = trim(take_line(after));
    const bool may_be_inline = is_marker || end < offset_in(text_, rest);
    if (may_be_inline && last != "*/}" && end < text_.size()) return std::nullopt;
    rest = after;
    return is_marker ? Setting::own_lines : Setting::refused;
  }

  // Code ends with the quote or the list item that it is in.
  static void skip_code(std::string_view& rest, std::string_view fence, std::string_view lead) {
    const std::size_t depth = quote_depth(lead);
    const std::size_t least_margin = lead == margin_of(lead) ? 0 : lead.size();
    while (!rest.empty()) {
      const std::string_view line = first_line(rest);
      const std::string_view margin = margin_of(line);
      const bool leaves_item = margin.size() < least_margin && margin != line && !contains(margin, "\t");
      if (quote_depth(margin) < depth || leaves_item) return;
      take_line(rest);
      if (quote_depth(margin) == depth && closes_fence(after_margin(line), fence)) return;
    }
  }

  // Each run of backticks opens code if one as long comes later.
  void place_in_paragraph(std::size_t start, std::size_t end) {
    if (unplaced_.empty() || unplaced_.front().start >= end) return;
    const std::string_view text = text_.substr(0, end);
    std::vector<std::string_view> runs;
    std::map<std::size_t, std::size_t> last_of_size;
    for (std::size_t at = text.find('`', start); at != npos; at = text.find('`', at + runs.back().size())) {
      runs.push_back(text.substr(at, text.find_first_not_of('`', at) - at));
      last_of_size[runs.back().size()] = runs.size() - 1;
    }
    ++paragraphs_;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const std::size_t at = offset_in(text, runs[i]);
      const std::size_t size = runs[i].size();
      if (last_of_size[size] == i || (at > 0 && text[at - 1] == '\\')) continue;
      place_in_running_text(at);
      for (++i; runs[i].size() != size;) ++i;
      for (Marker& marker : take_before(offset_in(text, runs[i]))) marker.setting = Setting::example;
    }
    place_in_running_text(end);
  }

  void place_in_running_text(std::size_t end) {
    for (Marker& marker : take_before(end)) {
      if (marker.setting == Setting::example) continue;
      // A bar between two markers is taken for the edge of a cell.
      std::string_view between = text_.substr(last_, marker.start - last_);
      between.remove_prefix(std::min(between.find("*/}"), between.size()));
      if (contains(replace_all(between, "\\|", ""), "|")) ++paragraphs_;
      last_ = marker.start;
      marker.setting = Setting::running_text;
      marker.container = paragraphs_;
    }
  }

  std::string_view text_;
  std::span<Marker> unplaced_;
  std::size_t paragraphs_ = 0;
  std::size_t last_ = 0;  // of the markers in running text
};

void place_markers(std::string_view text, std::vector<Marker>& markers) {
  const std::size_t start = place_outside_text(text, markers);
  Placer(text, markers).place_from(start);
}

Content read(std::string_view region, const Surroundings& around) {
  return read_markdown(region, around, "{<");
}

std::string write(const Content& content, const Surroundings& around) {
  // Liquid and Hugo never see MDX.
  return write_markdown(content, {.is_inline = around.is_inline, .is_airy = true}, mdx_format());
}

}  // namespace

const Format& mdx_format() {
  static const Format format{"MDX", {".mdx"}, "{/*", "*/}", place_markers, take_fence, read, write};
  return format;
}

}  // namespace labrun

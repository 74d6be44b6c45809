// reStructuredText, in which indentation alone says what a line belongs to.
#include <algorithm>
#include <span>

#include "article/format.hpp"
#include "article/lines.hpp"
#include "article/rst_text.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

using Setting = Marker::Setting;

class Placer {
 public:
  // For each line in turn, with the markers that begin in it at `offset` or later.
  void read(std::string_view line, std::size_t offset, std::span<Marker> markers) {
    if (trim(line).empty()) {
      if (introduces_literal_) block_ = Body{text_column_, true};
      introduces_literal_ = in_paragraph_ = false;
      return;
    }
    const std::size_t indentation = indentation_of(line);
    if (block_ && indentation > block_->column) {
      for (Marker& marker : markers) place_in_block(marker);
      if (block_->closing_marker != nullptr)
        block_->closing_marker->refuse(
            "the text indented under this marker is part of the comment, so no reader sees it");
      return;
    }
    block_.reset();

    static const Regex bullets(R"(^[ \t]*(?:(?:[-*+]|[0-9#]+[.)]|:[\w ]+:)[ \t]+)*)");
    const std::string_view lead = bullets.find(line).value_or(line.substr(0, 0));
    const std::string_view words = trim(line.substr(lead.size()));
    const std::size_t column = column_after(lead);
    const bool begins_block = !in_paragraph_ || column != text_column_ || !trim(lead).empty();
    const bool is_explicit = begins_block && words.starts_with("..");
    if (begins_block) open_backticks_ = 0;
    std::size_t scanned = 0;
    for (Marker& marker : markers) {
      const std::size_t at = marker.start - offset;
      follow_backticks(line.substr(scanned, at - scanned));
      scanned = at;
      marker.container = column;
      if (is_explicit && at == lead.size()) {
        marker.setting = Setting::own_lines;
      } else if (open_backticks_ > 0) {
        marker.setting = Setting::example;
      } else {
        marker.refuse(
            "reStructuredText does not take this marker for a comment; put it on a line of its own, after a "
            "blank one");
      }
    }
    follow_backticks(line.substr(scanned));
    if (is_explicit) open_block(words, column, markers);
    in_paragraph_ = !is_explicit && !is_underline(words);
    introduces_literal_ = !is_explicit && words.ends_with("::");
    text_column_ = column;
  }

 private:
  // What is indented beyond `column` and is not read as reStructuredText: code, or a comment.
  struct Body {
    std::size_t column;
    bool is_code;
    Marker* closing_marker = nullptr;
  };

  static bool is_underline(std::string_view words) {
    return words.size() > 2 && contains("=-~^\"'#*+`", words.substr(0, 1)) &&
           words.find_first_not_of(words[0]) == std::string_view::npos;
  }

  // Between single backticks, and only there, a backslash escapes.
  void follow_backticks(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\\' && open_backticks_ != 2) {
        ++at;
      } else if (text.substr(at).starts_with("``") && open_backticks_ != 1) {
        open_backticks_ = 2 - open_backticks_;
        ++at;
      } else if (text[at] == '`' && open_backticks_ != 2) {
        open_backticks_ = 1 - open_backticks_;
      }
    }
  }

  void place_in_block(Marker& marker) const {
    marker.refuse("this marker is indented under a comment, so it is part of that comment");
    if (block_->is_code) marker.setting = Setting::example;
  }

  void open_block(std::string_view words, std::size_t column, std::span<Marker> markers) {
    static const Regex code(
        R"(^\.\. +(?:code[\w-]*|sourcecode|literalinclude|parsed-literal|doctest|test(?:code|output))"
        R"(|ipython|prompt|math) ?::)");
    static const Regex holds_text(R"(^\.\. +(?:\[|_|\||[\w:.+-]+ ?::))");
    static const Regex closing(R"(^\.\.\s*/)");
    if (code.found_in(words)) {
      block_ = Body{column, true};
    } else if (!holds_text.found_in(words) && words != "..") {
      block_ = Body{column, false, !markers.empty() && closing.found_in(words) ? &markers.front() : nullptr};
    }
  }

  std::optional<Body> block_;
  std::size_t text_column_ = 0;
  bool in_paragraph_ = false;
  int open_backticks_ = 0;
  bool introduces_literal_ = false;
};

void place_markers(std::string_view text, std::vector<Marker>& markers) {
  Placer placer;
  auto next = markers.begin();
  for (std::string_view rest = without_bom(text); !rest.empty();) {
    const std::string_view line = take_line(rest);
    const auto first = next;
    while (next != markers.end() && next->start < offset_in(text, rest)) ++next;
    placer.read(line, offset_in(text, line), {first, next});
  }
}

}  // namespace

const Format& rst_format() {
  static const Format format{"reStructuredText", {".rst", ".rest"}, "..",     "",
                             place_markers,      take_rst_listing,  read_rst, write_rst};
  return format;
}

}  // namespace labrun

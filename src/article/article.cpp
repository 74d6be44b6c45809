#include "article/article.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "article/lines.hpp"
#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "base/unicode.hpp"
#include "base/walk.hpp"

namespace labrun {
namespace {

using Setting = Marker::Setting;
constexpr auto npos = std::string_view::npos;

// A marker that is spelt right.
struct Comment {
  std::size_t end;
  bool closes;
  std::string words;
};

// A marker may have been wrapped like the text around it.
std::string on_one_line(std::string_view words) {
  static const Regex line_break(R"([ \t]*[\r\n][\r\n \t>]*)");
  std::string line(words);
  if (words.find_first_of("\r\n") != npos) line_break.replace(line, " ");
  return line;
}

// A comment with no closing sign goes on in the lines that are indented under it.
std::size_t end_of_indented(std::string_view text, const Marker& marker) {
  const std::string_view before = without_bom(text.substr(0, marker.start));
  const std::size_t column = before.size() - (before.find_last_of("\r\n") + 1);
  std::string_view rest = text.substr(marker.name, longest_marker);
  std::string_view last = take_line(rest);
  while (!trim(first_line(rest)).empty() && rest.find_first_not_of(" \t") > column) last = take_line(rest);
  return offset_in(text, last) + last.size() - marker.name;
}

Comment read_comment(std::string_view text, const Marker& marker, const Format& format) {
  const std::string opening = on_one_line(text.substr(marker.start, marker.name - marker.start));
  const std::string_view sign =
      trim(std::string_view(opening).substr(std::min(format.comment_start.size(), opening.size())));
  const std::string_view rest = text.substr(marker.name, longest_marker);
  const bool is_block = format.comment_end.empty();
  const std::size_t close = is_block ? end_of_indented(text, marker) : rest.find(format.comment_end);
  const std::string_view name = rest.substr(0, std::min(rest.find_first_of(" \t\r\n"), close));
  if (!opening.starts_with(format.comment_start) || (!sign.empty() && sign != "/") || name != "labrun" ||
      (is_block && opening == format.comment_start)) {
    if (contains(opening + std::string(name), "\u00a0"))
      fail("this marker has a no-break space; use plain ones");
    fail("\"{}{}\" looks like a marker; in {}, write \"{}\"", opening, name.substr(0, 40), format.name,
         trim(opening).ends_with('/') && !trim(opening).ends_with("//") ? format.closing_marker()
                                                                        : format.marker("labrun …"));
  }
  const std::string_view inside = rest.substr(0, close);
  if (close == npos || (!is_block && contains(inside, fmt::format("{} /labrun", format.comment_start))))
    fail("this marker does not end in {}", format.comment_end);
  if (close >= longest_marker) fail("this marker is longer than 4 KiB");
  Comment comment{marker.name + close + format.comment_end.size(), !sign.empty(),
                  on_one_line(inside.substr(name.size()))};
  if (comment.closes && !trim(comment.words).empty())
    fail("a closing marker is just {}", format.closing_marker());
  return comment;
}

void check_setting(const Marker& marker, bool is_inline) {
  if (marker.setting == (is_inline ? Setting::running_text : Setting::own_lines)) return;
  if (marker.setting == Setting::refused) fail("{}", marker.objection);
  if (is_inline) {
    fail(
        "an inline marker cannot start a line, since Markdown would break the paragraph there; put a word "
        "before it");
  }
  fail("this kind of region is a block, so each of its markers needs a line of its own");
}

// Narrows the region to the whole lines between its markers.
void take_lines(std::string_view text, Region& region) {
  const std::size_t first_break = text.find_first_of("\r\n", region.start);
  if (first_break > region.end) fail("this closing marker needs a line of its own");
  region.newline = text.substr(first_break, text.substr(first_break).starts_with("\r\n") ? 2 : 1);
  region.start = first_break + region.newline.size();
  // The opening marker may follow a bullet. The closing one has just what every further line needs.
  const std::size_t last_line = text.find_last_of("\r\n", region.end) + 1;
  region.margin = text.substr(last_line, region.end - last_line);
  if (!after_margin(region.margin).empty()) fail("this closing marker needs a line of its own");
  if (region.margin.ends_with('>')) region.margin += ' ';
  region.end = last_line;
  const std::string_view lines = text.substr(region.start, region.end - region.start);
  region.around.is_airy = after_margin(first_line(lines)).empty() && !trim(lines).empty();
}

class Reader {
 public:
  explicit Reader(Article& article) : article_(article), text_(article.text), format_(*article.format) {}

  void read(const Marker& marker) {
    if (marker.start < read_until_) return;
    if (marker.setting == Setting::example) {
      const std::string_view rest = text_.substr(marker.start, longest_marker);
      if (open_ && rest.starts_with(format_.comment_start))
        open_->examples.emplace_back(trim(rest.substr(0, rest.find_first_of(">}\r\n"))));
      return;
    }
    const Comment comment = read_comment(text_, marker, format_);
    if (!open_) follow_liquid(text_.substr(read_until_, marker.start - read_until_));
    read_until_ = comment.end;
    if (comment.closes) {
      close(marker);
      return;
    }
    auto parsed = parse_marker(comment.words);
    if (auto* quote = std::get_if<Quote>(&parsed)) {
      open(marker, comment, std::move(*quote));
    } else {
      add_snippet(marker, comment, std::get<SnippetMarker>(std::move(parsed)));
    }
  }

  const std::optional<Region>& unclosed() const { return open_; }

 private:
  void follow_liquid(std::string_view between) {
    static const Regex tag(R"(\{%-?\s*(?:end)?raw\s*-?%\})");
    if (!contains(between, "{%")) return;
    for (auto found = tag.find(between); found; found = tag.find(between, offset_in(between, *found) + 1))
      in_liquid_raw_ = !contains(*found, "end");
  }

  void check_none_open() const {
    if (open_)
      fail("the region of line {} has no {} before this one begins", open_->line, format_.closing_marker());
  }

  void open(const Marker& marker, const Comment& comment, Quote quote) {
    const bool is_inline = quote.is_inline() && !format_.comment_end.empty();
    // The sign that ends a comment, less its last character, may not be in one.
    const std::string_view forbidden = format_.comment_end.substr(0, 2);
    if ((is_inline || forbidden == "*/") && contains(comment.words, forbidden)) {
      fail("{} allows no {} in {}; write {}\\{}", format_.name, forbidden,
           is_inline ? "a comment inside a line" : "a comment", forbidden[0], forbidden[1]);
    }
    check_setting(marker, is_inline);
    check_none_open();
    open_ = Region{
        .quote = std::move(quote),
        .line = marker.line,
        .start = comment.end,
        .around = {
            .is_inline = is_inline, .in_liquid_raw = in_liquid_raw_, .fence_limit = marker.fence_limit}};
    container_ = marker.container;
  }

  void close(const Marker& marker) {
    if (!open_) fail("this {} closes no region", format_.closing_marker());
    const bool is_inline = open_->around.is_inline;
    check_setting(marker, is_inline);
    if (marker.container != container_) {
      fail("the region of line {} must end in the {} that it begins in", open_->line,
           is_inline ? "paragraph, cell or emphasis" : "list item or quote");
    }
    open_->end = marker.start;
    if (!is_inline) take_lines(text_, *open_);
    article_.regions.push_back(std::move(*open_));
    open_.reset();
  }

  void add_snippet(const Marker& marker, const Comment& comment, SnippetMarker words) {
    if (marker.setting != Setting::own_lines && marker.setting != Setting::refused)
      fail("a snippet's marker needs a line of its own");
    check_setting(marker, false);
    check_none_open();
    if (!words.after.empty() && !names_.contains(words.after)) {
      fail("after={} names no snippet above this one{}", words.after,
           did_you_mean(words.after, {names_.begin(), names_.end()}));
    }
    if (!names_.insert(words.name).second) fail("a snippet above is named \"{}\" too", words.name);
    article_.snippets.push_back(read_snippet(text_, format_, marker, comment.end));
    article_.snippets.back().marker = std::move(words);
  }

  Article& article_;
  std::string_view text_;
  const Format& format_;
  std::size_t read_until_ = 0;
  std::optional<Region> open_;
  std::size_t container_ = 0;
  bool in_liquid_raw_ = false;
  std::set<std::string> names_;
};

}  // namespace

std::string Article::place_of(std::size_t line) const {
  return fmt::format("{}:{}", name, line);
}

std::string Article::id_of(const Snippet& snippet) const {
  std::string_view path = without_extension(name);
  while (path.starts_with("../"))
    path.remove_prefix(3);  // or its golden would lie outside the folder of goldens
  return fmt::format("{}/{}", path, snippet.marker.name);
}

Content Article::content_of(const Region& region) const {
  return format->read(std::string_view(text).substr(region.start, region.end - region.start), region.around);
}

Article parse_article(std::string name, std::string text) {
  const Format& format = format_of(name);
  as_plain_text(text.substr(0, 2), name);  // refuses UTF-16, in which no marker would be seen
  if (contains(text, {"\0", 1})) fail("{} holds a NUL byte, so it is not UTF-8 text", name);
  Article article{std::move(name), std::move(text), &format};
  std::vector<Marker> markers = find_markers(article.text);
  if (!markers.empty()) format.place_markers(article.text, markers);
  Reader reader(article);
  for (const Marker& marker : markers) {
    try {
      reader.read(marker);
    } catch (const Error& error) {
      fail("{}: {}", article.place_of(marker.line), error.what());
    }
  }
  if (const auto& region = reader.unclosed()) {
    fail("{}: this region has no {}{}", article.place_of(*region), format.closing_marker(),
         region->examples.empty() ? "" : " outside code; look for code that is not closed");
  }
  return article;
}

bool may_have_snippets(std::string_view text) {
  static const Regex marker(R"((?i)labrun\W+snippet)");
  return contains(text, "snippet") && marker.found_in(text);
}

}  // namespace labrun

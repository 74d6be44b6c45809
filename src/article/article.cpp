#include "article/article.hpp"

#include <algorithm>
#include <optional>

#include "article/markers.hpp"
#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace labrun {
namespace {

using Setting = Marker::Setting;
constexpr auto npos = std::string_view::npos;
constexpr std::size_t longest_marker = 4096;

// A marker that is spelt right.
struct Comment {
  std::size_t end;
  std::optional<Quote> quote;  // nothing for a closing marker
};

// A marker may have been wrapped like the text around it.
std::string on_one_line(std::string_view words) {
  static const Regex line_break(R"([ \t]*[\r\n][\r\n \t>]*)");
  std::string line(words);
  if (words.find_first_of("\r\n") != npos) line_break.replace(line, " ");
  return line;
}

Comment read_comment(std::string_view text, const Marker& marker) {
  const std::string opening = on_one_line(text.substr(marker.start, marker.name - marker.start));
  const std::string_view sign =
      trim(std::string_view(opening).substr(std::min<std::size_t>(4, opening.size())));
  const std::string_view rest = text.substr(marker.name, longest_marker);
  const std::string_view name = rest.substr(0, std::min(rest.find_first_of(" \t\r\n"), rest.find("-->")));
  if (!opening.starts_with("<!--") || (!sign.empty() && sign != "/") || name != "labrun") {
    if (contains(opening + std::string(name), "\u00a0"))
      fail("this marker has a no-break space; use plain ones");
    fail("\"{}{}\" looks like a marker; did you mean \"{}\"?", opening, name.substr(0, 40),
         contains(opening, "/") ? "<!-- /labrun -->" : "<!-- labrun");
  }
  const std::size_t close = rest.find("-->");
  if (close == npos || contains(rest.substr(0, close), "<!-- /labrun"))
    fail("this marker does not end in -->");
  const std::string words = on_one_line(rest.substr(name.size(), close - name.size()));
  Comment comment{marker.name + close + 3};
  if (sign.empty()) {
    comment.quote = parse_quote(words);
    if (comment.quote->is_inline() && contains(words, "--"))
      fail("Markdown allows no -- in a comment inside a line; write -\\-");
  } else if (!trim(words).empty()) {
    fail("a closing marker is just <!-- /labrun -->");
  }
  return comment;
}

void check_setting(Setting setting, bool is_inline) {
  if (setting == (is_inline ? Setting::running_text : Setting::own_lines)) return;
  if (setting == Setting::front_matter) fail("a region cannot be in the front matter, which is not Markdown");
  if (setting == Setting::not_a_comment) {
    fail(
        "Markdown does not take this marker for a comment; in a table, write | as \\| and use no more cells "
        "than the header has");
  }
  if (setting == Setting::raw_html) {
    fail("this marker is inside other HTML, where Markdown is not read; put a blank line before it");
  }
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
  region.newline = text.substr(first_break, text.substr(first_break).starts_with("\r\n") ? 2 : 1);
  region.start = first_break + region.newline.size();
  // The opening marker may follow a bullet. The closing one has just what every further line needs.
  const std::size_t last_line = text.find_last_of("\r\n", region.end) + 1;
  region.margin = text.substr(last_line, region.end - last_line);
  if (region.margin.find_first_not_of(" \t>") != npos) fail("this closing marker needs a line of its own");
  if (region.margin.ends_with('>')) region.margin += ' ';
  region.end = last_line;
}

class RegionReader {
 public:
  explicit RegionReader(std::string_view text) : text_(text) {}

  void read(const Marker& marker) {
    if (marker.start < read_until_) return;
    if (marker.setting == Setting::example) {
      const std::string_view rest = text_.substr(marker.start, longest_marker);
      if (open_) open_->examples.emplace_back(trim(rest.substr(0, rest.find_first_of(">\r\n"))));
      return;
    }
    Comment comment = read_comment(text_, marker);
    read_until_ = comment.end;
    if (!comment.quote) {
      close(marker);
      return;
    }
    check_setting(marker.setting, comment.quote->is_inline());
    if (open_) fail("the region of line {} has no <!-- /labrun --> before this one begins", open_->line);
    open_ = Region{.quote = std::move(*comment.quote), .line = marker.line, .start = comment.end};
    container_ = marker.container;
  }

  const std::optional<Region>& unclosed() const { return open_; }
  std::vector<Region> take_regions() { return std::move(regions_); }

 private:
  void close(const Marker& marker) {
    if (!open_) fail("this <!-- /labrun --> closes no region");
    const bool is_inline = open_->quote.is_inline();
    check_setting(marker.setting, is_inline);
    if (marker.container != container_) {
      fail("the region of line {} must end in the {} that it begins in", open_->line,
           is_inline ? "paragraph, cell or emphasis" : "list item or quote");
    }
    open_->end = marker.start;
    if (!is_inline) take_lines(text_, *open_);
    regions_.push_back(std::move(*open_));
    open_.reset();
  }

  std::string_view text_;
  std::size_t read_until_ = 0;
  std::optional<Region> open_;
  std::size_t container_ = 0;
  std::vector<Region> regions_;
};

std::string laid_out(const Region& region, std::string_view content) {
  if (region.quote.is_inline()) return std::string(content);
  const std::string_view bare_margin =
      std::string_view(region.margin).substr(0, region.margin.find_last_not_of(" \t") + 1);
  std::string lines;
  for (const auto line : split_lines(content)) {
    lines.append(line.empty() ? bare_margin : region.margin).append(line).append(region.newline);
  }
  return lines;
}

// A fence that lost its end hides the markers after it, and the region then reaches over the author's text.
void check_nothing_swallowed(const Article& article, const Region& region, std::string_view content) {
  std::size_t at = 0;
  for (const auto& example : region.examples) {
    at = content.find(example, at);
    if (at++ != npos) continue;
    fail(
        "{}: this region holds another marker as code, so it may reach too far; close the backticks in it, "
        "or empty it",
        article.place_of(region));
  }
}

using Span = std::pair<std::size_t, std::size_t>;

// New backticks can pair up with a stray one outside their region, and hide a marker from the next run.
void check_reads_back(const Article& article, const std::string& filled, const std::vector<Span>& spans) {
  constexpr std::string_view advice =
      "Markdown would read the markers differently with the regions filled; look for a stray backtick";
  std::vector<Region> regions;
  try {
    regions = parse_article(article.name, filled).regions;
  } catch (const Error& error) {
    fail("{}: {} (as filled, {})", article.name, advice, error.what());
  }
  const auto span_of = [](const Region& region) { return Span(region.start, region.end); };
  const auto [written, found] = std::ranges::mismatch(spans, regions, {}, {}, span_of);
  if (written == spans.end() && found == regions.end()) return;
  const auto index = std::min(static_cast<std::size_t>(written - spans.begin()), spans.size() - 1);
  fail("{}: {}", article.place_of(article.regions[index]), advice);
}

}  // namespace

std::string Article::place_of(const Region& region) const {
  return fmt::format("{}:{}", name, region.line);
}

Article parse_article(std::string name, std::string text) {
  as_plain_text(text.substr(0, 2), name);  // refuses UTF-16, in which no marker would be seen
  if (contains(text, {"\0", 1})) fail("{} holds a NUL byte, so it is not UTF-8 text", name);
  Article article{std::move(name), std::move(text)};
  RegionReader reader(article.text);
  for (const Marker& marker : find_markers(article.text)) {
    try {
      reader.read(marker);
    } catch (const Error& error) {
      fail("{}:{}: {}", article.name, marker.line, error.what());
    }
  }
  if (const auto& region = reader.unclosed()) {
    fail("{}: this region has no <!-- /labrun -->{}", article.place_of(*region),
         region->examples.empty() ? "" : " outside code; look for backticks that are not closed");
  }
  article.regions = reader.take_regions();
  return article;
}

std::string fill_regions(const Article& article, const std::vector<std::string>& contents) {
  std::string filled;
  std::vector<Span> spans;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const Region& region = article.regions[i];
    check_nothing_swallowed(article, region, contents[i]);
    filled.append(article.text, copied, region.start - copied);
    const std::size_t start = filled.size();
    filled += laid_out(region, contents[i]);
    spans.emplace_back(start, filled.size());
    copied = region.end;
  }
  filled.append(article.text, copied);
  if (filled.size() > article_limit) {
    fail("{} would be larger than the limit of {} MiB; quote less", article.name, article_limit / mebibyte);
  }
  if (filled != article.text) check_reads_back(article, filled, spans);
  return filled;
}

}  // namespace labrun

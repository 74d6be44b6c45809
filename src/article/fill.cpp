#include "article/fill.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "article/lines.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace labrun {
namespace {

struct Splice {
  std::size_t start;
  std::size_t end;
  std::string text;
};

std::string laid_out(const Region& region, std::string_view written) {
  if (region.around.is_inline) return std::string(written);
  std::string lines;
  for (const auto line : split_lines(written)) {
    lines.append(line.empty() ? trim_end(region.margin) : region.margin).append(line).append(region.newline);
  }
  return lines;
}

// A fence that lost its end hides the markers after it, and the region then reaches over the author's text.
void check_nothing_swallowed(const Region& region, std::string_view written) {
  std::size_t at = 0;
  for (const auto& example : region.examples) {
    at = written.find(example, at);
    if (at++ != std::string_view::npos) continue;
    fail(
        "this region holds another marker as code, so it may reach too far; close the code in it, or empty "
        "it");
  }
}

// Each block takes over what was chosen for the old block of its kind and place.
Content inheriting(Content content, const Content& old) {
  for (const auto kind : {Block::Kind::phrase, Block::Kind::code, Block::Kind::table}) {
    auto source = old.begin();
    for (Block& block : content) {
      if (block.kind != kind) continue;
      source = std::ranges::find(source, old.end(), kind, &Block::kind);
      if (source != old.end()) block.choice = (source++)->choice;
    }
  }
  return content;
}

class RegionWriter {
 public:
  explicit RegionWriter(const Article& article) : article_(article) {}

  // Nothing if the region reads so already.
  std::optional<std::string> new_text(const Region& region, const Content& wanted,
                                      const Filling::Blur& blur) {
    const Content old = article_.content_of(region);
    const bool is_definition = region.quote.is_inline() && !region.around.is_inline;
    const std::string name = is_definition ? claim_name(region, old) : "";
    const auto blurred = [&](Content content) {
      for (Block& block : content) block.code = blur(block.code);
      return content;
    };
    if (reads_same(old, wanted)) return std::nullopt;
    Content content = inheriting(wanted, old);
    if (is_definition) content.front().choice = name;
    const std::string written = article_.format->write(content, region.around);
    std::string text = laid_out(region, written);
    // Some text has no spelling that reads back as it was, such as a tab in reStructuredText.
    const Content read_back = article_.format->read(text, region.around);
    if (blur ? reads_same(blurred(old), blurred(read_back)) : reads_same(old, read_back)) return std::nullopt;
    check_nothing_swallowed(region, written);
    return text;
  }

 private:
  // Where a value cannot stand in a line, it is defined under the author's name, or else under its label.
  std::string claim_name(const Region& region, const Content& old) {
    const auto named = std::ranges::find_if(
        old, [](const Block& block) { return block.kind == Block::Kind::phrase && block.choice; });
    std::string name =
        named != old.end() ? *named->choice : replace_all(trim(region.quote.operands[1]), "|", "-");
    if (!names_.insert(name).second)
      fail("a region above defines |{}| too; write `.. |NAME| replace:: ?` in this one, with another name",
           name);
    return name;
  }

  const Article& article_;
  std::set<std::string> names_;
};

void rewrite_claims(const Article& article, const Snippet& snippet, std::string_view output,
                    std::vector<Splice>& splices) {
  const auto shares = share_output(snippet, output);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Claim& claim = snippet.claims[i];
    if (std::ranges::equal(claim.lines, shares[i], {}, &Claim::Line::text)) continue;
    const std::string_view text = article.text;
    const auto whole = [&](const Claim::Line& line) {
      return text.substr(line.start, line.end - line.start);
    };
    const std::string_view first = whole(claim.lines.front());
    const std::string_view newline = first.substr(first_line(first).size());
    // The last line of a file may have no end.
    const bool ends_file = whole(claim.lines.back()) == first_line(whole(claim.lines.back()));
    std::string lines;
    for (const std::string_view line : shares[i]) {
      if (!lines.empty() && newline.empty()) lines += '\n';
      lines.append(claim.lead).append(line.empty() ? "" : " ").append(line).append(newline);
    }
    if (ends_file && !lines.empty()) lines.resize(lines.size() - newline.size());
    splices.push_back({claim.lines.front().start, claim.lines.back().end, std::move(lines)});
  }
}

// New backticks can pair up with a stray one outside their region, and hide a marker from the next run.
void check_reads_back(const Article& article, const std::string& filled, const std::vector<Splice>& splices) {
  const std::string advice =
      fmt::format("{} would read the markers differently with the regions filled; look for a stray backtick",
                  article.format->name);
  Article again;
  try {
    again = parse_article(article.name, filled);
  } catch (const Error& error) {
    fail("{}: {} (as filled, {})", article.name, advice, error.what());
  }
  auto splice = splices.begin();
  std::size_t added = 0;
  std::size_t removed = 0;
  const auto moved = [&](std::size_t offset, std::size_t splices_before) {
    for (; splice != splices.end() && splice->start < splices_before; ++splice) {
      added += splice->text.size();
      removed += splice->end - splice->start;
    }
    return offset + added - removed;
  };
  for (std::size_t i = 0; i < article.regions.size(); ++i) {
    const Region& region = article.regions[i];
    if (i < again.regions.size() && again.regions[i].start == moved(region.start, region.start) &&
        again.regions[i].end == moved(region.end, region.end + 1))
      continue;
    fail("{}: {}", article.place_of(region), advice);
  }
  const auto same_code = [](const Snippet& one, const Snippet& other) {
    return std::ranges::equal(one.code, other.code, {}, &CodeLine::text, &CodeLine::text);
  };
  if (again.regions.size() != article.regions.size() ||
      !std::ranges::equal(again.snippets, article.snippets, same_code))
    fail("{}: {}", article.name, advice);
}

}  // namespace

std::string fill(const Article& article, const Filling& filling) {
  std::vector<Splice> splices;
  RegionWriter writer(article);
  for (std::size_t i = 0; i < article.regions.size(); ++i) {
    const Region& region = article.regions[i];
    try {
      const Filling::Blur blur = filling.blurs.contains(i) ? filling.blurs.at(i) : nullptr;
      if (auto text = writer.new_text(region, filling.contents[i], blur))
        splices.push_back({region.start, region.end, std::move(*text)});
    } catch (const Error& error) {
      fail("{}: {}", article.place_of(region), error.what());
    }
  }
  for (std::size_t i = 0; i < article.snippets.size(); ++i)
    rewrite_claims(article, article.snippets[i], filling.outputs[i], splices);
  if (splices.empty()) return article.text;

  std::ranges::sort(splices, {}, &Splice::start);
  std::string filled;
  std::size_t copied = 0;
  for (const Splice& splice : splices) {
    if (splice.start < copied) fail("{}: a snippet's code block runs on into a region", article.name);
    filled.append(article.text, copied, splice.start - copied).append(splice.text);
    copied = splice.end;
  }
  filled.append(article.text, copied);
  if (filled.size() > article_limit) {
    fail("{} would be larger than the limit of {} MiB; quote less", article.name, article_limit / mebibyte);
  }
  check_reads_back(article, filled, splices);
  return filled;
}

}  // namespace labrun

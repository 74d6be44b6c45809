#include "record/excerpt.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "compare/rows.hpp"

namespace labrun {
namespace {

using Line = Output::Line;
using Lines = std::vector<Line>;

bool is_heading(const Line& line) {
  return line.text.data() == line.heading.data();
}

bool is_blank(const Line& line) {
  return trim(line.text).empty();
}

[[noreturn]] void fail_for_section(const Lines& lines, std::string_view name) {
  constexpr std::size_t most_listed = 30;
  std::vector<std::string> names;
  for (const Line& line : lines) {
    if (!is_heading(line) || names.size() == most_listed) continue;
    const auto heading = parse_heading(line.text);
    names.emplace_back(parse_number<int>(name) && !heading->number.empty() ? heading->number
                                                                           : heading->title);
  }
  if (names.empty()) fail("the output has no sections");
  fail("the output has no section \"{}\"{}", name,
       parse_number<int>(name) ? "; it has " + join(names) : suggest_or_list(name, names));
}

template <typename Predicate>
std::vector<std::size_t> places_where(std::span<const Line> lines, Predicate matches) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (matches(lines[i].text)) places.push_back(i);
  }
  return places;
}

// There must be at least one place.
std::size_t choose(const std::vector<std::size_t>& places, std::size_t nth, std::string_view what) {
  if (nth > places.size()) fail("nth={}, but {} is on {}", nth, what, count_of(places.size(), "line"));
  if (nth == 0 && places.size() > 1)
    fail("{} is ambiguous: it is on {} lines; choose one with nth=", what, places.size());
  return places[nth == 0 ? 0 : nth - 1];
}

std::vector<std::size_t> matches_of(std::span<const Line> lines, std::string_view option,
                                    const std::string& pattern) {
  std::string fault = "it matches no line";
  try {
    const Regex regex(pattern);
    auto places = places_where(lines, [&](std::string_view line) { return regex.found_in(line); });
    if (!places.empty()) return places;
  } catch (const Error& error) {
    fault = error.what();
  }
  if (std::ranges::any_of(lines, [&](const Line& line) { return contains(line.text, pattern); })) {
    fault += fmt::format("; for that very text, write the pattern \"{}\"", Regex::quote(pattern));
  }
  fail("{}=\"{}\": {}", option, pattern, fault);
}

void keep_range(Lines& lines, const Quote& quote) {
  if (!quote.from.empty()) {
    const std::size_t first =
        choose(matches_of(lines, "from", quote.from), quote.nth, fmt::format("from=\"{}\"", quote.from));
    lines.erase(lines.begin(), lines.begin() + static_cast<long>(first));
  }
  if (!quote.to.empty()) lines.resize(matches_of(lines, "to", quote.to).front() + 1);
}

// The lines that any pattern matches, each under its heading.
Lines grepped(const Lines& lines, const Quote& quote) {
  std::vector<std::size_t> places;
  for (const auto& pattern : quote.greps)
    std::ranges::copy(matches_of(lines, "grep", pattern), std::back_inserter(places));
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  if (quote.nth > 0 && quote.from.empty()) places = {choose(places, quote.nth, "what grep= matches")};

  Lines kept;
  for (const std::size_t place : places) {
    const Line& line = lines[place];
    if (quote.headings && !line.heading.empty() &&
        (kept.empty() || kept.back().heading.data() != line.heading.data())) {
      kept.push_back({"", ""});
      if (!is_heading(line)) kept.push_back({line.heading, line.heading});
    }
    kept.push_back(line);
  }
  return kept;
}

}  // namespace

Output::Output(std::string text) : text_(std::move(text)) {
  std::vector<std::size_t> starts;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    const bool starts_section = parse_heading(line).has_value();
    if (starts_section) starts.push_back(lines_.size());
    lines_.push_back({line, starts_section ? line : (lines_.empty() ? "" : lines_.back().heading)});
  }
  starts.push_back(lines_.size());
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    const auto [number, title] = *parse_heading(lines_[starts[i]].text);
    for (const std::string_view name : std::set{number, title}) {
      if (!name.empty()) sections_.emplace(name, Range(starts[i], starts[i + 1]));
    }
  }
}

std::vector<Output::Range> Output::sections(std::string_view wanted) const {
  if (wanted.empty()) return {{0, lines_.size()}};
  std::set<Range> ranges;
  // A title may have commas of its own.
  for (const auto name : sections_.contains(wanted) ? std::vector{wanted} : split(wanted, ',')) {
    const std::size_t count = sections_.count(trim(name));
    if (count == 0) fail_for_section(lines_, trim(name));
    if (count > 1) fail("section \"{}\" is ambiguous: the output has {} of them", name, count);
    ranges.insert(sections_.find(trim(name))->second);
  }
  return {ranges.begin(), ranges.end()};
}

Lines Output::lines_in(std::string_view wanted) const {
  Lines lines;
  for (const auto& [first, end] : sections(wanted))
    std::ranges::copy(std::span(lines_).subspan(first, end - first), std::back_inserter(lines));
  return lines;
}

std::string Output::excerpt(const Quote& quote) const {
  Lines lines = lines_in(quote.sections);
  keep_range(lines, quote);
  if (!quote.greps.empty()) lines = grepped(lines, quote);
  if (!quote.headings) std::erase_if(lines, [](const Line& line) { return parse_heading(line.text); });
  while (!lines.empty() && is_blank(lines.back())) lines.pop_back();

  std::string excerpt;
  for (const Line& line : lines) {
    if (!excerpt.empty() || !is_blank(line)) excerpt.append(line.text).push_back('\n');
  }
  if (excerpt.empty()) fail("the excerpt would be empty");
  return excerpt;
}

std::string_view Output::value(const Quote& quote) const {
  if (rows_.empty()) {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (const auto row = parse_row(lines_[i].text)) rows_[row->label].push_back(i);
    }
  }
  const std::string& label = quote.operands[1];
  static const std::vector<std::size_t> nowhere;
  const auto& everywhere = rows_.contains(label) ? rows_.at(label) : nowhere;
  std::vector<std::size_t> in_sections;
  for (const auto& [first, end] : quote.sections.empty() ? std::vector<Range>() : sections(quote.sections))
    in_sections.insert(in_sections.end(), std::ranges::lower_bound(everywhere, first),
                       std::ranges::lower_bound(everywhere, end));
  const auto& places = quote.sections.empty() ? everywhere : in_sections;
  if (places.empty()) {
    std::vector<std::string> labels;
    for (const Line& line : lines_in(quote.sections)) {
      if (const auto row = parse_row(line.text)) labels.emplace_back(row->label);
    }
    fail("no row{} has the label \"{}\"{}", quote.sections.empty() ? "" : " of that section", label,
         did_you_mean(label, labels));
  }
  return parse_row(lines_[choose(places, quote.nth, fmt::format("the label \"{}\"", label))].text)->value;
}

std::string cited_lines(std::string_view source, const Quote& quote) {
  const std::string& file = quote.operands[0];
  const std::string& text = quote.operands[1];
  std::vector<std::size_t> offsets;
  for (auto at = source.find(text); at != std::string_view::npos;
       at = source.find(text, source.find('\n', at)))
    offsets.push_back(at);
  if (offsets.empty()) fail("{} does not hold \"{}\"", file, text);
  const std::size_t start = choose(offsets, quote.nth, fmt::format("\"{}\" in {}", text, file));
  const auto line_at = [&](std::size_t at) { return std::ranges::count(source.substr(0, at), '\n') + 1; };
  const auto first = line_at(start);
  if (quote.to.empty()) return std::to_string(first);
  const std::size_t end = source.find(quote.to, start);
  if (end == std::string_view::npos) fail("{} does not hold \"{}\" after line {}", file, quote.to, first);
  const auto last = line_at(end);
  return last == first ? std::to_string(first) : fmt::format("{}-{}", first, last);
}

std::vector<std::string_view> Output::section_titles(std::string_view wanted) const {
  std::vector<std::string_view> titles;
  for (const Line& line : lines_in(wanted)) {
    if (is_heading(line)) titles.push_back(parse_heading(line.text)->title);
  }
  return titles;
}

std::string Output::sections_titled(const std::vector<std::string_view>& titles) const {
  std::string text;
  for (const Line& line : lines_) {
    const auto heading = parse_heading(line.heading);
    if (!heading || !has(titles, heading->title) || is_blank(line)) continue;
    text += is_heading(line) ? fmt::format("== {}\n", heading->title) : fmt::format("{}\n", line.text);
  }
  return text;
}

}  // namespace labrun

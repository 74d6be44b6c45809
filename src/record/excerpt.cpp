#include "record/excerpt.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/regex.hpp"
#include "base/strings.hpp"
#include "base/suggest.hpp"
#include "compare/rows.hpp"

namespace labrun {
namespace {

struct Line {
  std::string_view text;
  std::string_view heading;  // of its section; empty above the first

  bool is_heading() const { return text.data() == heading.data(); }
  bool is_blank() const { return trim(text).empty(); }
};

using Lines = std::vector<Line>;

Lines lines_of(std::string_view text) {
  Lines lines;
  std::string_view heading;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (parse_heading(line)) heading = line;
    lines.push_back({line, heading});
  }
  return lines;
}

std::vector<std::string_view> headings_named(const Lines& lines, std::string_view name) {
  std::vector<std::string_view> found;
  for (const Line& line : lines) {
    if (!line.is_heading() || name.empty()) continue;
    if (const auto heading = parse_heading(line.text); heading->number == name || heading->title == name) {
      found.push_back(line.text);
    }
  }
  return found;
}

[[noreturn]] void fail_for_section(const Lines& lines, std::string_view name) {
  constexpr std::size_t most_listed = 30;
  std::vector<std::string> names;
  for (const Line& line : lines) {
    if (!line.is_heading() || names.size() == most_listed) continue;
    const auto heading = parse_heading(line.text);
    names.emplace_back(parse_number<int>(name) && !heading->number.empty() ? heading->number
                                                                           : heading->title);
  }
  if (names.empty()) fail("the output has no sections");
  fail("the output has no section \"{}\"{}", name,
       parse_number<int>(name) ? "; it has " + join(names) : suggest_or_list(name, names));
}

Lines lines_in_sections(std::string_view output, std::string_view wanted) {
  Lines lines = lines_of(output);
  if (wanted.empty()) return lines;
  std::vector<const char*> headings;
  // A title may have commas of its own.
  for (const auto name : headings_named(lines, wanted).empty() ? split(wanted, ',') : std::vector{wanted}) {
    const auto found = headings_named(lines, trim(name));
    if (found.empty()) fail_for_section(lines, trim(name));
    if (found.size() > 1) fail("section \"{}\" is ambiguous: the output has {} of them", name, found.size());
    headings.push_back(found.front().data());
  }
  std::erase_if(lines, [&](const Line& line) { return !has(headings, line.heading.data()); });
  return lines;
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
      if (!line.is_heading()) kept.push_back({line.heading, line.heading});
    }
    kept.push_back(line);
  }
  return kept;
}

}  // namespace

std::string excerpt_of(std::string_view output, const Quote& quote) {
  Lines lines = lines_in_sections(output, quote.sections);
  keep_range(lines, quote);
  if (!quote.greps.empty()) lines = grepped(lines, quote);
  if (!quote.headings) std::erase_if(lines, [](const Line& line) { return parse_heading(line.text); });
  while (!lines.empty() && lines.back().is_blank()) lines.pop_back();

  std::string excerpt;
  for (const Line& line : lines) {
    if (!excerpt.empty() || !line.is_blank()) excerpt.append(line.text).push_back('\n');
  }
  if (excerpt.empty()) fail("the excerpt would be empty");
  return excerpt;
}

std::string_view value_in(std::string_view output, const Quote& quote) {
  const Lines lines = lines_in_sections(output, quote.sections);
  const std::string& label = quote.operands[1];
  const auto places = places_where(lines, [&](std::string_view line) {
    const auto row = contains(line, label) ? parse_row(line) : std::nullopt;
    return row && row->label == label;
  });
  if (places.empty()) {
    std::vector<std::string> labels;
    for (const Line& line : lines) {
      if (const auto row = parse_row(line.text)) labels.emplace_back(row->label);
    }
    fail("no row{} has the label \"{}\"{}", quote.sections.empty() ? "" : " of that section", label,
         did_you_mean(label, labels));
  }
  return parse_row(lines[choose(places, quote.nth, fmt::format("the label \"{}\"", label))].text)->value;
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

std::vector<std::string_view> section_titles(std::string_view output, std::string_view wanted) {
  std::vector<std::string_view> titles;
  for (const Line& line : lines_in_sections(output, wanted)) {
    if (line.is_heading()) titles.push_back(parse_heading(line.text)->title);
  }
  return titles;
}

std::string sections_titled(std::string_view output, const std::vector<std::string_view>& titles) {
  std::string text;
  for (const Line& line : lines_of(output)) {
    const auto heading = parse_heading(line.heading);
    if (!heading || !has(titles, heading->title) || line.is_blank()) continue;
    text += line.is_heading() ? fmt::format("== {}\n", heading->title) : fmt::format("{}\n", line.text);
  }
  return text;
}

}  // namespace labrun

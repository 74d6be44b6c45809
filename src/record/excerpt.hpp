// The part of a text that a quote asks for. Each function throws if that is absent, ambiguous or empty.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "article/quote.hpp"

namespace labrun {

// A probe's output, split once however many regions quote it.
class Output {
 public:
  struct Line {
    std::string_view text;
    std::string_view heading;  // of its section; empty above the first
  };

  explicit Output(std::string text);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  std::string excerpt(const Quote& quote) const;
  std::string_view value(const Quote& quote) const;

  // The titles of the sections that `section=` names.
  std::vector<std::string_view> section_titles(std::string_view wanted) const;

  // Those of these sections that it has, without their numbers, which differ between probes.
  std::string sections_titled(const std::vector<std::string_view>& titles) const;

 private:
  using Range = std::pair<std::size_t, std::size_t>;

  // In order. All of the output if none is wanted.
  std::vector<Range> sections(std::string_view wanted) const;
  std::vector<Line> lines_in(std::string_view wanted) const;

  std::string text_;
  std::vector<Line> lines_;
  std::multimap<std::string_view, Range> sections_;                    // by number, and by title
  mutable std::map<std::string_view, std::vector<std::size_t>> rows_;  // by label; made for the first value
};

// "248", or "248-260".
std::string cited_lines(std::string_view source, const Quote& quote);

}  // namespace labrun

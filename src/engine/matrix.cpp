#include "engine/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <set>
#include <tuple>

#include "base/strings.hpp"
#include "compare/rows.hpp"
#include "engine/samples.hpp"

namespace labrun {
namespace {

bool has_text(const Result& result) {
  return result.status == Status::pass || is_mismatch(result.status);
}

// Joins the columns' rows, keeping each column's order as far as they agree on one.
class Table {
 public:
  explicit Table(std::size_t columns) : columns_(columns), outlines_(columns) {}

  void add_column(std::size_t column, std::string_view text) {
    static const Regex exit_line(R"(^<exit \d+>$)");
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> namesakes;
    std::string_view section;
    auto next = rows_.begin();
    for (const auto line : split_lines(text)) {
      if (const auto heading = parse_heading(line)) {
        section = heading->title;
        // A section that no earlier column has goes last.
        const auto start = section_starts_.find(section);
        next = start != section_starts_.end() ? start->second : rows_.end();
      }
      if (line.starts_with("<exit ") && exit_line.found_in(line)) {
        exits_.resize(columns_, "0");
        exits_[column] = line.substr(6, line.size() - 7);
        continue;
      }
      const auto row = parse_row(line);
      if (!row) {
        outlines_[column].push_back({line, nullptr});
        continue;
      }
      auto [place, added] = places_.try_emplace({section, row->label, namesakes[{section, row->label}]++});
      if (added) {
        place->second = rows_.insert(next, {std::string(section), std::string(row->label), Values(columns_)});
        section_starts_.try_emplace(section, place->second);
      }
      place->second->values[column] = row->value;
      outlines_[column].push_back({line, &*place->second});
      next = std::next(place->second);
    }
  }

  // A column without what the table shows: the values, and the rows and sections that some column lacks.
  std::string outline(std::size_t column) const {
    std::set<std::string_view> shared_sections;
    for (const auto& row : rows_) {
      if (!has(row.values, std::nullopt)) shared_sections.insert(row.section);
    }
    std::string text;
    for (const auto& [line, row] : outlines_[column]) {
      if (const auto heading = parse_heading(line)) {
        if (shared_sections.contains(heading->title) || !section_starts_.contains(heading->title)) {
          text += fmt::format("== {}\n", heading->title);
        } else if (text.ends_with("\n\n")) {
          text.pop_back();
        }
      } else if (row == nullptr) {
        text.append(line).push_back('\n');
      } else if (!has(row->values, std::nullopt)) {
        text += fmt::format("{}{}  …\n", line.substr(0, line.find_first_not_of(" \t")), row->label);
      }
    }
    return text;
  }

  std::list<Matrix::Row> take_rows() {
    if (!exits_.empty()) rows_.push_back({"", "exit status", std::move(exits_)});
    return std::move(rows_);
  }

 private:
  using Values = std::vector<std::optional<std::string>>;
  using Place = std::list<Matrix::Row>::iterator;

  std::size_t columns_;
  std::list<Matrix::Row> rows_;
  std::map<std::tuple<std::string_view, std::string_view, std::size_t>, Place> places_;
  std::map<std::string_view, Place> section_starts_;
  std::vector<std::vector<std::pair<std::string_view, const Matrix::Row*>>> outlines_;
  Values exits_;
};

std::vector<Matrix::Remainder> compare_outlines(const Table& table, const std::vector<std::string>& columns) {
  std::vector<std::string> outlines;
  std::vector<std::vector<std::string>> groups;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::string outline = table.outline(column);
    const auto group = static_cast<std::size_t>(std::ranges::find(outlines, outline) - outlines.begin());
    if (group == outlines.size()) {
      outlines.push_back(std::move(outline));
      groups.emplace_back();
    }
    groups[group].push_back(columns[column]);
  }
  std::vector<Matrix::Remainder> remainders;
  for (std::size_t i = 1; i < groups.size(); ++i) {
    remainders.push_back({groups[0], groups[i], diff_texts(outlines[0], outlines[i])});
  }
  return remainders;
}

}  // namespace

Matrix build_matrix(const std::vector<const Result*>& results) {
  std::map<const Runtime*, int> uses;
  for (const auto* result : results) ++uses[result->job->runtime];

  Matrix matrix;
  std::vector<std::string_view> texts;
  for (const auto* result : results) {
    const Job& job = *result->job;
    std::string name = uses[job.runtime] > 1 ? job.probe->id + "@" + job.runtime->name : job.runtime->name;
    if (has_text(*result)) {
      matrix.columns.push_back(std::move(name));
      matrix.versions.push_back(job.installation->version());
      texts.emplace_back(result->form.text);
    } else {
      matrix.absences.push_back({std::move(name), {result->status, result->message}});
    }
  }

  Table table(texts.size());
  for (std::size_t column = 0; column < texts.size(); ++column) table.add_column(column, texts[column]);
  matrix.remainders = compare_outlines(table, matrix.columns);
  for (auto& row : table.take_rows()) {
    const bool diverges = std::ranges::adjacent_find(row.values, std::not_equal_to()) != row.values.end();
    (diverges ? matrix.diverging : matrix.identical).push_back(std::move(row));
  }
  return matrix;
}

std::vector<Result> run_for_matrix(const std::vector<Job>& jobs, const RunOptions& run) {
  CheckOptions options;
  options.keep = CheckOptions::Keep::all_text;
  options.attempt.any_exit = true;
  auto results = check_jobs(jobs, run, options);

  // With no golden to go by, a duration that reads late on one runtime would pass for a divergence.
  std::vector<SampleGroup> samples(1);
  for (auto& result : results) {
    if (has_text(result)) samples[0].push_back(sample_from(result, options.attempt));
  }
  settle_samples(samples, run);
  for (auto& sample : samples[0]) {
    Result& result = results[static_cast<std::size_t>(sample.job - jobs.data())];
    if (sample.attempt.failure) take_failure(result, sample.attempt);
    if (sample.repeats > 0) result.notes.emplace_back("durations read late, so it was repeated alone");
    result.form = std::move(sample.attempt.form);
  }
  return results;
}

}  // namespace labrun
